import re
from datetime import date

import pytest

from online.models import Booking
from reservations.models import Guest, Reservation, Stay
from resort_core.models import Mail
from tests.site.conftest import Visitor, send_offers
from tests.support.desk import sell, stay_request


@pytest.fixture
def known(open_site):
    stay = sell(stay_request(3), name="Ada Example")
    Stay.objects.update(status="stayed")
    Guest.objects.update(
        email="Ada@Example.com", phone="+351 111", address="9 Secret Lane", born_on=date(1980, 1, 1)
    )
    return Guest.objects.get(pk=stay.reservation.guest_id)


def proof_link():
    found = re.search(r"http://\S+/returning/\S+", Mail.objects.latest("id").body)
    return found and found[0]


def profile(guest):
    return Guest.objects.filter(pk=guest.pk).values().get()


def answer(client, booking, verdict):
    address = f"/reservations/{booking.reservation_id}/known-guest/"
    return client.post(address, {"verdict": verdict, "known": booking.known_guest_id}, follow=True)


@pytest.mark.parametrize("name", ["Ada Example", "EXAMPLE ada", "Ada M. Example"])
def test_returning_guest_online(guest, known, name):
    before = profile(known)
    booking = guest.book(details={"name": name, "phone": "+351 222"})
    link = proof_link()
    assert link
    own_page = guest.get(booking.get_absolute_url()).text
    assert not any(word in own_page for word in ("Secret", "+351 111", "returning"))
    assert "Secret" not in Visitor("203.0.113.9").get(link).text
    assert (Guest.objects.count(), profile(known)) == (2, before)

    for _ in range(2):
        assert "with your guest profile" in guest.post(link, follow=True).text
    kept = Guest.objects.get()
    assert (kept.pk, kept.name, kept.phone) == (known.pk, "Ada Example", "+351 111")
    assert kept.other_details["phone"] == ["+351 222"]
    reservation = Reservation.objects.get(pk=booking.reservation_id)
    assert (reservation.guest, reservation.repeat_guest) == (kept, True)
    assert "Secret" not in guest.get(f"{booking.get_absolute_url()}registration/").text


def test_returning_guest_online_is_not_proven_by_the_bookings_own_link(guest, known):
    first = guest.book()
    proof = proof_link().split("/")[-2]
    second = guest.book()
    for guess in (second.token, proof, first.token):
        assert guest.post(f"{second.get_absolute_url()}returning/{guess}/").status_code == 404
    assert Guest.objects.count() == 3


def test_a_link_that_went_to_another_address_proves_nothing(guest, known):
    booking = guest.book()
    link = proof_link()
    assert guest.get(link).status_code == 200
    Guest.objects.filter(pk=known.pk).update(email="new@example.com")
    assert guest.post(link).status_code == 404
    Guest.objects.filter(pk=booking.guest_id).update(email="new@example.com")
    assert guest.post(link).status_code == 404


def test_a_new_guest_is_asked_nothing(guest, known):
    guest.book(details={"name": "Bo Other", "email": "bo@example.com"})
    assert proof_link() is None


@pytest.mark.parametrize(("verdict", "profiles"), [("same", 1), ("other", 2)])
def test_returning_guest_online_is_confirmed_by_staff(guest, known, as_role, verdict, profiles):
    # A family shares an address, so under another name the address alone does not settle it.
    booking = guest.book(details={"name": "Ada Married"})
    assert proof_link() is None
    client = as_role("front_desk")
    assert "May be a returning guest" in client.get("/").text
    assert "9 Secret Lane" in client.get(f"/reservations/{booking.reservation_id}/").text
    assert "Same person" not in answer(client, booking, verdict).text
    assert "decided already" in answer(client, booking, "same").text
    assert Guest.objects.count() == profiles
    assert guest.get(booking.get_absolute_url()).status_code == 200


def accept_offer(guest, name):
    quotation = send_offers()
    guest.post(f"/book/en/offer/{quotation.token}/", {"name": name, "offer": quotation.offers.first().pk})
    return Booking.objects.get()


def test_returning_guest_online_by_an_offer_whose_link_only_the_mail_holds(guest, known):
    assert accept_offer(guest, "Ada Example").guest == known
    assert (Guest.objects.count(), proof_link()) == (1, None)


def test_returning_guest_online_by_an_offer_under_another_spelling(guest, known):
    accept_offer(guest, "Example Ada")
    guest.post(proof_link())
    assert Guest.objects.get() == known
