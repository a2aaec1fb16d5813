import logging
import re
from datetime import timedelta

import pytest
from django.test import Client
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from resort_core.log_secrets import Redacting
from resort_core.models import Mail, User
from tests.support.installation import PASSWORD

NEW = {"new_password1": "another-harbour-7", "new_password2": "another-harbour-7"}


def signs_in(password=PASSWORD, code=""):
    client = Client()
    assert (
        password
        not in client.post("/sign-in/", {"username": "manager", "password": password}, follow=True).text
    )
    client.post("/sign-in/code/", {"code": code})
    return client.get("/").status_code == 200


def switch_on(client):
    client.get("/account/?app")
    code = f"{totp(TOTPDevice.objects.get().bin_key):06}"
    sent = {"action": "app", "app-password": PASSWORD, "app-code": code}
    assert "not your password" in client.post("/account/", sent | {"app-password": "wrong"}).text
    return code, client.post("/account/", sent).context["recovery_codes"]


def test_with_a_second_factor_the_password_is_not_enough_and_each_code_works_once(as_role, clock):
    used, recovery = switch_on(as_role("manager"))
    following = f"{totp(TOTPDevice.objects.get().bin_key, drift=1):06}"
    assert not signs_in() and not signs_in("wrong", code=following) and not signs_in(code=used)
    assert not signs_in(code=following)
    clock.now += timedelta(seconds=5)
    assert signs_in(code=following)
    assert [signs_in(code=recovery[0]) for _ in range(2)] == [True, False]


def test_a_manager_switches_a_lost_second_factor_off(as_role, staff):
    switch_on(client := as_role("manager"))
    sent = {"name": "Boss", "role": "manager", "is_active": "on", "drops_second_factor": "on"}
    client.post(f"/settings/staff/{staff['manager'].pk}/", sent)
    assert signs_in()


def test_a_reset_link_works_once_and_no_clerk_can_read_it(as_role, client, smtp):
    sent = {"action": "email", "email-email": "boss@example.com", "email-password": PASSWORD}
    as_role("manager").post("/account/", sent)
    answers = {
        Client().post("/sign-in/forgotten/", {"username": name}).text
        for name in ("MANAGER", "manager", "nobody")
    }
    [mail] = Mail.objects.all()
    assert (len(answers), mail.to) == (1, "boss@example.com")
    assert as_role("front_desk").get(f"/outbox/{mail.pk}/").status_code == 404
    assert "boss@example.com" not in client.get("/outbox/").text
    link, visitor = re.search(r"http://testserver(\S+)", mail.body)[1], Client()
    visitor.post(visitor.get(link).url, NEW)
    assert visitor.get("/").status_code == 302
    assert "was used already" in Client().get(link).text
    assert signs_in(NEW["new_password1"]) and not signs_in()


def test_without_a_mail_server_no_link_is_made(hotel, client):
    User.objects.update(email="boss@example.com")
    assert "resort reset_sign_in" in client.post("/sign-in/forgotten/", {"username": "manager"}).text
    assert not Mail.objects.exists()


@pytest.mark.parametrize(
    "line",
    [
        "Internal Server Error: /book/en/my/{}/pay/",
        "Internal Server Error: /book/de/offer/{}/",
        "Error handling request /calendars/export/{}.ics",
        "GET /setup/?token={}",
        "Internal Server Error: /sign-in/reset/MQ/{}/",
        "Cannot connect to redis://:{}@redis:6379/0",
        "Authorization: Bearer {}",
        "Key (token)=(AbCdEfGhIjKlMnOpQrStUv-{}) already exists",
    ],
)
def test_logs_hold_no_link_token_or_password(line, settings):
    assert isinstance(logging.getLogger("gunicorn.error").handlers[0].formatter, Redacting)
    error = ValueError(text := line.format("s3cr3t-w0rd"))
    logged = Redacting().format(logging.LogRecord("x", 40, "", 0, text, (), (ValueError, error, None)))
    assert "s3cr3t" not in logged and logged.count("[hidden]") == 2


def test_every_page_forbids_foreign_and_inline_scripts(as_role):
    for address in ("/", "/sign-in/", "/nowhere/", "/api/v1/docs/", "/book/en/"):
        policy = as_role("manager").get(address)["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and "script-src" not in policy
