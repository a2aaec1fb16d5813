from decimal import Decimal as D

import pytest

from billing.charge_moves import move_lines
from online.letters.dispatch import send_letter
from online.models import Booking, Notice
from reservations.models import Guest, RatePlan, Reservation, Stay
from reservations.sales.stay_change import change_details
from resort.workflows.privacy import erase_guest
from resort_core.models import Mail
from tests.site.conftest import Visitor, pick, query
from tests.support.bills import balance, company, folio_of, invoice, pdf_text, post, set_terms
from tests.support.desk import change, free, pass_time, prices, sell, set_calendar, stay_request
from tests.support.files import day
from tests.workflows.test_privacy import tables_with

PAGES = ("", "dates/", "cancel/", "registration/", "booking.ics")


def test_other_guests_booking(guest):
    own, other = guest.book(), Visitor("203.0.113.2").book(details={"name": "Bo Secret"})
    folio = folio_of(other.reservation.stays.get())
    post(folio, 5)
    theirs = invoice(folio)
    guesses = (
        other.reservation.reference,
        other.pk,
        other.token[:-1],
        other.token.swapcase(),
        f"{other.token}x",
    )
    for address in [
        *(f"/book/en/my/{guess}/{page}" for guess in guesses for page in PAGES),
        f"{own.get_absolute_url()}invoices/{theirs.pk}.pdf",
    ]:
        for response in (
            guest.get(address),
            guest.post(address, {f"room{folio.reservation.stays.get().pk}": "0"}),
        )[: 1 + ("cancel" in address)]:
            assert (response.status_code, "Secret" in response.text) == (404, False)
    guest.post(f"{own.get_absolute_url()}cancel/", {f"room{other.reservation.stays.get().pk}": "0"})
    assert free(10) == 8


def test_fetching_every_link_changes_nothing_and_sets_no_cookie(guest):
    address, scanner = guest.book().get_absolute_url(), Visitor("203.0.113.9")
    assert [scanner.get(address + page).status_code for page in (*PAGES, "pay/")] == [200] * 5 + [405]
    assert (Stay.objects.get().status, dict(scanner.cookies)) == ("confirmed", {})


def test_a_link_ends_when_replaced_when_the_guest_is_another_and_long_after_the_stay(
    guest, as_role, staff, clock
):
    replaced, passed_on, old = (guest.book() for _ in range(3))
    as_role("front_desk").post(f"/reservations/{replaced.reservation_id}/new-link/")
    change_details(reservation=passed_on.reservation, guest=Guest(name="Bo"), user=staff["manager"])
    assert [guest.get(b.get_absolute_url()).status_code for b in (replaced, passed_on, old)] == [
        404,
        404,
        200,
    ]
    pass_time(clock, days=193)
    assert guest.get(old.get_absolute_url()).status_code == 404


def test_the_fee_is_shown_first_and_no_other_is_charged(guest, clock):
    set_terms(free_days=10, fee_percent=50)
    address, stay = f"{guest.book().get_absolute_url()}cancel/", Stay.objects.get()
    assert "No fee" in guest.get(address).text
    pass_time(clock, days=1)
    page = guest.post(address, {f"room{stay.pk}": "0"}).text
    assert "The fee has changed" in page and "Fee: €100.00" in page and free(10) == 9
    for _ in range(2):
        assert "Your booking is cancelled" in guest.post(address, {f"room{stay.pk}": "100"}, follow=True).text
    assert (free(10), balance(folio_of(stay)), Notice.objects.latest("id").kind) == (10, 100, "cancelled")


@pytest.mark.parametrize("language", ["en", "de"])
def test_what_staff_are_told_does_not_follow_the_guests_language(language):
    set_terms(free_days=9, fee_percent=50)
    guest = Visitor(language=language)
    booking = guest.book()
    address = booking.get_absolute_url()
    guest.post(f"{address}dates/", {"arrival": day(4), "departure": day(15), "expected_total": 1100})
    guest.post(f"{address}cancel/", {f"room{Stay.objects.get().pk}": "550"})
    assert [notice.text for notice in Notice.objects.order_by("id")] == [
        "Double, Fri 20 Jun to Sun 22 Jun 2025, €200.00.",
        "Now Sat 14 Jun to Wed 25 Jun 2025, €1,100.00.",
        "1 room, for a fee of €550.00.",
    ]


def test_dates_change_at_the_price_shown_and_kept_nights_keep_theirs(guest):
    address, stay = f"{guest.book().get_absolute_url()}dates/", Stay.objects.get()
    set_calendar(10, 14, price=D(150)), set_calendar(20, 20, stop_sell=True)
    assert "cannot offer your room" in guest.get(f"{address}?{query(19)}").text
    assert "€250.00" in guest.get(f"{address}?{query(11)}").text
    asked = {"arrival": day(11), "departure": day(13)}
    assert "not the one that you saw" in guest.post(address, asked | {"expected_total": "200"}).text
    assert prices(stay) == [100, 100]
    guest.post(address, asked | {"expected_total": "250"})
    assert (prices(stay), free(10), free(12)) == ([100, 150], 10, 9)


@pytest.mark.parametrize("why", ["allows_changes", "is_active", "fee", "discount"])
def test_dates_do_not_change_where_the_rate_does_not_allow_it(guest, why):
    if why == "fee":
        set_terms(free_days=11)
    address = f"{guest.book().get_absolute_url()}dates/"
    if why in ("allows_changes", "is_active"):
        plan = RatePlan.objects.get()
        setattr(plan, why, False)
        plan.save()
    elif why == "discount":
        change(Stay.objects.get(), discount=D(50))
    assert (
        guest.post(address, {"arrival": day(30), "departure": day(32), "expected_total": "200"}).status_code
        == 409
    )


def test_an_agents_guest_sees_no_price_and_cannot_cancel(guest, staff):
    stay = sell(stay_request(), reservation=Reservation(agent=company(kind="agent")))
    Guest.objects.update(email="ada@example.com")
    mail = send_letter(
        reservation=stay.reservation, kind="confirmation", language="en", origin="", user=staff["manager"]
    )
    address = Booking.objects.get().get_absolute_url()
    assert "200" not in mail.body.replace(address, "") and "€" not in guest.get(address).text
    assert guest.post(f"{address}cancel/", {f"room{stay.pk}": "0"}).status_code == 409


def test_the_guest_downloads_their_own_invoice_but_not_the_companys(guest):
    address, folio = guest.book().get_absolute_url(), folio_of(Stay.objects.get())
    firms = invoice(move_lines(folio=folio, line_ids=[post(folio, 70).pk], to=company(), user=None))
    post(folio, 5)
    own = guest.get(f"{address}invoices/{invoice(folio).pk}.pdf")
    assert "Ada Example" in pdf_text(b"".join(own.streaming_content))
    assert guest.get(f"{address}invoices/{firms.pk}.pdf").status_code == 404


def test_registration_details_reach_the_desk_and_go_when_the_guest_is_erased(guest, as_role):
    booking = guest.book(
        details={"name": "Zelda Quix", "email": "z@quix.example", "wishes": "Quix likes tea"}
    )
    address, stay = booking.get_absolute_url(), Stay.objects.get()
    details = {
        "new0-street": "1 Quix Lane",
        "new0-country": "PT",
        "new0-given_names": "Zelda",
        "new0-surname": "Quix",
        "new0-document_number": "QUIX123",
        "new1-given_names": "Kid",
        "new1-surname": "Quix",
    }
    unborn = details | {"new1-born_on": "2030-01-01"}
    assert "between 1900 and today" in guest.post(f"{address}registration/", unborn).text
    guest.post(f"{address}registration/", details | {"new1-born_on": "2019-01-01", "arrives_at": "18:30"})
    assert "Arrives at 18:30" in as_role("front_desk").get(booking.reservation.get_absolute_url()).text
    card = f"/reservations/stays/{stay.pk}/card/"
    assert all(
        text in as_role("front_desk").get(card).text
        for text in ("1 Quix Lane", "QUIX123", "Kid Quix 1 January 2019")
    )
    assert "QUIX123" not in as_role("revenue").get(card).text
    guest.post(f"{address}cancel/", {f"room{stay.pk}": "0"})
    erase_guest(guest=booking.guest, user=None)
    assert (tables_with("quix"), guest.get(address).status_code) == (set(), 404)


def test_cancelling_one_room_of_two_shows_its_fee(guest):
    set_terms(fee_percent=50)
    booking = guest.book(400, rooms=2, pick=pick())
    page = guest.post(
        f"{booking.get_absolute_url()}cancel/", {f"room{Stay.objects.first().pk}": "100"}, follow=True
    )
    assert "<dt>Fees</dt><dd>€100.00" in page.text
    assert all(
        text in Mail.objects.latest("id").body
        for text in ("Cancelled: Double", "Fees: €100.00", "Left to pay: €300.00")
    )
