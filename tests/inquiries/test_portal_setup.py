"""Saving a portal keeps its password from travelling in the open, or to another address."""

import pytest

from inquiries.intake.portal_passwords import save_portal
from inquiries.models import Portal
from resort_core.refusals import Refusal

ADDRESS = "https://portal.example/alpinebits"


def save(portal, user, password=""):
    return save_portal(portal, password=password, renews_push_password=False, user=user)


@pytest.mark.parametrize(
    ("url", "password", "code"),
    [
        ("http://portal.example/alpinebits", "new", "portal_address_not_https"),
        ("https://other.example/alpinebits", "", "portal_password_needed"),
    ],
)
def test_an_unsafe_address_is_refused(staff, url, password, code):
    portal = Portal.objects.create(name="Portal", url=ADDRESS, secret="old")
    portal.url = url
    with pytest.raises(Refusal) as raised:
        save(portal, staff["manager"], password)
    assert raised.value.code == code
    assert Portal.objects.values_list("url", "secret").get() == (ADDRESS, "old")


def test_a_portal_gets_a_push_password_when_it_begins_to_push(staff):
    portal = Portal.objects.create(name="Portal", url=ADDRESS, secret="old")
    assert (save(portal, staff["manager"]), portal.secret) == ("", "old")
    portal.url = ""
    assert save(portal, staff["manager"])
    assert save(portal, staff["manager"]) == ""
