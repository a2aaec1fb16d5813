import csv
from io import BytesIO

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from forecasting.forecast_run import publish_forecast
from inquiries.inquiry_edits import record_inquiry
from reservations import models
from reservations.groups.blocks import reservation_in
from reservations.inventory.rooms import current_rooms, set_rooms
from reservations.meals import meal_counts
from resort.workflows.stay_change import add_room
from resort_core.models import Property
from tests.support.desk import hold_block, room, sell, stay_request
from tests.support.files import day, stay

pytestmark = pytest.mark.usefixtures("rates")
FORMULA = '=HYPERLINK("http://example.com")'


def test_meal_counts(load):
    load(
        [
            stay("half", 0, 2, board="HB", adults=2, children=1),
            stay("gone", 0, board="FB", cancelled_on=day(-1)),
        ]
    )
    lunch = models.Extra.objects.create(name="Picnic", price=9, basis="person_night", meal="lunch")
    sell(stay_request(1, 1, adults=1, child_ages=(1,), extra_ids=(lunch.pk,)))
    counts = {
        (night.day, meal): party
        for night, meal, party in meal_counts(Property.current(), day(0), 4)
        if any(party)
    }
    family = [2, 1, 0]
    assert counts == {
        (10, "dinner"): family,
        (11, "breakfast"): family,
        (11, "dinner"): family,
        (12, "breakfast"): family,
        (12, "lunch"): [1, 0, 1],
    }


def test_a_meal_that_is_charged_once_is_counted_once():
    dinner = models.Extra.objects.create(name="Gala", price=9, basis="person", meal="dinner")
    sell(stay_request(0, 4, extra_ids=(dinner.pk,)))
    assert sum(sum(party) for _, _, party in meal_counts(Property.current(), day(0), 7)) == 2


def test_lists_export_with_users_text_as_text(as_role):
    sell(
        stay_request(0, 1, room_id=room("101")), name=FORMULA, reservation=models.Reservation(notes="{=1+1}")
    )
    client = as_role("bookkeeper")
    [row] = csv.DictReader(client.get("/lists/?format=csv").content.decode("utf-8-sig").splitlines())
    assert (row["Room"], row["Guest"], row["Departure"]) == ("101", f"'{FORMULA}", str(day(1)))
    sheet = openpyxl.load_workbook(
        BytesIO(client.get(f"/lists/?show=departures&day={day(1)}&format=xlsx").content)
    ).active
    assert [(sheet[name].value, sheet[name].data_type) for name in ("B2", "N2")] == [
        (FORMULA, "s"),
        ("{=1+1}", "s"),
    ]
    assert sheet["F2"].value.date() == day(1)


def test_one_box_finds_guests_references_and_rooms(as_role):
    booked, _ = (
        sell(stay_request(0, room_id=room("107")), name="Zoë Søren-Müller"),
        sell(stay_request(), name="Ιωάννης Πέτρου"),
    )
    client = as_role("front_desk")
    for text, name in (("MULLER zoe soren", "Zoë"), ("107", "Zoë"), ("ΙΩΑΝΝΗΣ", "Ιωάννης")):
        assert [
            found.title.split()[0] for found in client.get("/search/", {"q": text}).context["found"].stays
        ] == [name]
    assert (
        client.get("/search/", {"q": booked.reservation.reference.lower()}).url
        == f"/reservations/{booked.reservation_id}/"
    )
    assert "Nothing was found" in client.get("/search/", {"q": "%\x00"}).text
    page = as_role("housekeeping").get("/search/", {"q": "107"}).text
    assert "2 guests arrive" in page and "Zoë" not in page


def test_queries_do_not_grow_with_the_rows(as_role, staff, load):
    types = current_rooms()
    types[0].numbers.extend(str(number) for number in range(300, 400))
    set_rooms(types, user=None)
    client, block, firm = as_role("manager"), hold_block(1), models.Company.objects.create(name="Firm")
    first = sell(stay_request(0, room_id=0), reservation=models.Reservation(company=firm))
    guest = first.reservation.guest
    pages = [
        "/",
        "/tape/",
        "/availability/",
        "/rates/",
        "/reservations/",
        "/reservations/?show=latest",
        "/reservations/without-room/",
        "/reservations/new/",
        f"/reservations/{first.reservation_id}/",
        f"/reservations/stays/{first.pk}/change/",
        *(
            f"/lists/?show={name}"
            for name in ("arrivals", "departures", "in_house", "meals", "arrivals&format=xlsx")
        ),
        "/search/?q=ada",
        "/groups/",
        f"/groups/{block.pk}/",
        "/guests/",
        f"/guests/{guest.pk}/",
        "/companies/",
        f"/companies/{firm.pk}/",
        "/housekeeping/",
        "/notes/",
        "/inquiries/",
        "/imports/",
        "/settings/plans/",
        "/settings/extras/",
    ]

    def queries(numbers):
        for n in numbers:
            load(
                [
                    stay(f"out{n}", -2, guest_name="Ada", room=str(300 + n)),
                    stay(f"lost{n}", 0, room_type="Villa"),
                ],
                look_alikes="other",
            )
            sell(
                stay_request(0, room_id=0, guest_name="Ada"),
                reservation=models.Reservation(company=firm),
                check_in=True,
            )
            sell(stay_request(20), reservation=reservation_in(block))
            add_room(
                reservation=first.reservation,
                stay_request=stay_request(0, room_id=0, guest_name="Bo"),
                user=staff["manager"],
            )
            hold_block(1)
            record_inquiry(guest="Bo")
            company = models.Company.objects.create(name=f"Firm {n}")
            models.RatePlan.objects.create(name=f"Plan {n}", parent=first.plan, company=company)
            models.Extra.objects.create(name=f"Extra {n}", price=1)
            models.Outage.objects.create(
                room_id=room(str(399 - n)), first_night=day(0), last_night=day(1), reason="Leak"
            )
            models.Note.objects.create(
                text="Call", author=staff["manager"], reservation=first.reservation, guest=guest
            )
        publish_forecast()
        counts = {}
        for address in pages:
            assert client.get(address).status_code == 200
            with CaptureQueriesContext(connection) as captured:
                client.get(address)
            counts[address] = len(captured)
        return counts

    assert queries(range(1)) == queries(range(1, 7))
