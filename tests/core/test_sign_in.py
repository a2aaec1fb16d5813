from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from resort_core.refusals import Refusal
from resort_core.staff.accounts import change_staff
from tests.support.installation import PASSWORD


@pytest.fixture
def clock():
    """The real one, which the lockout library reads."""


def attempt(client, username, password=PASSWORD, **extra):
    return client.post("/sign-in/", {"username": username, "password": password, **extra})


def lock_out(client):
    for spelling in ("front_desk", "FRONT_DESK", " Front_Desk", "ｆront_desk", "front_desk"):
        attempt(client, spelling, "wrong")


def test_the_username_ignores_case(client, staff):
    assert attempt(client, "Front_Desk").url == "/"


def test_five_failures_lock_that_account_only(client, staff):
    lock_out(client)
    assert attempt(client, "front_desk").status_code == 429
    assert client.get("/").status_code == 302
    assert attempt(client, "manager").url == "/"


def test_a_lockout_ends_after_15_minutes(client, staff):
    lock_out(client)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert attempt(client, "front_desk").url == "/"


def test_a_manager_lifts_a_lockout(client, staff, as_role):
    lock_out(client)
    form = {"name": "Clerk", "role": "front_desk", "is_active": "on"}
    as_role("manager").post(f"/settings/staff/{staff['front_desk'].pk}/", form)
    assert attempt(client, "front_desk").url == "/"


def test_a_failed_password_is_not_stored(client, staff):
    attempt(client, "manager", "almost-the-password")
    assert "almost-the-password" not in str(list(AccessAttempt.objects.values()))


def test_sign_in_never_leads_to_another_site(client, staff):
    assert attempt(client, "manager", next="https://example.com/").url == "/"


def test_who_may_not_sign_in_is_signed_out_at_once(as_role, staff):
    client = as_role("front_desk")
    change_staff(
        staff["front_desk"],
        name="x",
        email="",
        role="front_desk",
        is_active=False,
        password="",
        by=staff["manager"],
    )
    assert client.get("/").status_code == 302


def test_the_last_manager_stays(staff):
    with pytest.raises(Refusal, match="at least one manager"):
        change_staff(
            staff["manager"],
            name="x",
            email="",
            role="revenue",
            is_active=True,
            password="",
            by=staff["manager"],
        )
    staff["manager"].refresh_from_db()
    assert staff["manager"].role == "manager"


def test_new_staff_need_a_free_name_and_a_good_password(as_role):
    form = {"name": "Second", "username": "MANAGER", "role": "revenue", "password": "password123"}
    errors = as_role("manager").post("/settings/staff/new/", form).context["form"].errors
    assert set(errors) == {"username", "password"}
