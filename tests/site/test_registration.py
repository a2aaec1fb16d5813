from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse
from lxml import html

from online.models import Booking
from reservations.models import Guest, Occupant, Stay
from reservations.occupants.person import people_of
from reservations.occupants.required_details import missing_details
from resort.workflows.check_in import check_in
from resort.workflows.online_registration import register
from resort_core.models import Mail
from tests.site.conftest import pick
from tests.support.desk import sell, stay_request
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupy
from tests.support.police import load_small_tables


class Page:
    """The form, as a browser without scripts would send it. People go by their position."""

    def __init__(self, guest, response):
        self.guest = guest
        self.text = response.text
        self.path = response.request["PATH_INFO"]
        self.forms = html.fromstring(self.text).xpath("//form[@id='registration']")

    def fields(self, position):
        person = self.forms[0].xpath(".//fieldset")[position]
        return {field.name.partition("-")[2]: field for field in person.xpath(".//input | .//select")}

    def always_asked(self, position):
        return {name for name, field in self.fields(position).items() if not field.get("data-asked-by")}

    def save(self, *people):
        sent = dict(self.forms[0].form_values())
        for position, values in enumerate(people):
            for name, field in self.fields(position).items():
                if values.get(name) is not None:
                    sent[field.name] = values[name]
        return Page(self.guest, self.guest.post(self.path + self.forms[0].action, sent, follow=True))


def opened(guest, booking):
    return Page(guest, guest.get(booking.path("site_registration")))


def stored():
    return people_of(Stay.objects.earliest("id"))


NAMES = {"given_names", "surname"}
BIRTH = {"born_on", "sex", "citizenship", "birth_country"}
DOCUMENT = {"document_kind", "document_number", "document_issuing_country"}
ADDRESS = {"street", "postcode", "town", "country"}


@pytest.mark.parametrize(
    ("country", "of_first", "of_second"),
    [
        ("IT", {*BIRTH, *DOCUMENT, *ADDRESS}, {*BIRTH, "country", "same_address"}),
        ("AT", {"born_on", "sex", "citizenship", *ADDRESS}, {"born_on", "country", "same_address"}),
        ("DE", {"citizenship", *ADDRESS}, {"citizenship", "country", "same_address"}),
        (
            "PT",
            {"born_on", "citizenship", "document_number", "street", "country"},
            {"born_on", "citizenship", "document_number"},
        ),
    ],
)
def test_the_form_asks_what_the_country_needs_and_that_is_enough(guest, country, of_first, of_second):
    hotel = in_country(country)
    page = opened(guest, guest.book())
    assert (page.always_asked(0), page.always_asked(1)) == (NAMES | of_first, NAMES | of_second)
    document = replace(ADA.document, issued_in="Lyon", issued_on=date(2021, 2, 3))
    ada = replace(ADA, citizenship="FR", document=document)
    ben = {name: value for name, value in BEN.values().items() if name not in ADDRESS}
    assert "Your details are saved" in page.save(ada.values(), ben).text
    assert missing_details(hotel, stored()) == [[], []]
    assert [person.name for person in stored()] == ["Ada Example", "Benedikt Example"]


def test_austria_asks_only_foreigners_for_a_document(guest):
    in_country("AT")
    number = opened(guest, guest.book()).fields(0)["document_number"]
    rule = [number.get(f"data-asked-{part}") for part in ("by", "at", "de", "zz")]
    assert rule == ["new0-citizenship", "false", "true", "true"]


def test_it_is_saved_half_done_and_never_shows_the_document_number_again(guest):
    in_country("IT")
    booking = guest.book()
    first = opened(guest, booking)
    for _ in range(2):
        page = first.save({"document_number": "4111111111111111"})
    assert "Some details are still needed" in page.text
    assert ("••••11" in page.text, "4111" in page.text) == (True, False)
    assert "Not complete yet" in guest.get(booking.get_absolute_url()).text
    page = page.save({"born_on": "1984-03-09"}, {"given_names": "Wrong"})
    page.save({}, {"is_gone": "on"})
    [ada] = stored()
    assert (ada.name, ada.born_on, ada.document.number) == ("Ada Example", ADA.born_on, "4111111111111111")


def test_what_the_desk_entered_is_neither_shown_nor_changed_but_its_gaps_are_filled(guest):
    in_country("AT")
    booking = guest.book()
    stay = Stay.objects.get()
    opened(guest, booking).save({"town": "Munich", "street": "Weg 1"})
    [ada] = stored()
    occupy(stay, replace(ada, town="Deskton", document=ADA.document), replace(BEN, born_on=None))
    page = opened(guest, booking)
    assert not any(text in page.text for text in ("Deskton", "C01X00T47", "••••", "Lindenweg"))
    assert (set(page.fields(1)), "Benedikt Example" in page.text) == ({"born_on"}, True)
    page.save({"street": "Weg 2"}, {"born_on": "1982-11-30"})
    ada, ben = stored()
    answers = {f"guest{ada.id}": {"town": "Mine", "document_number": "X"}, f"guest{ben.id}": None}
    register(booking=booking, stay=stay, answers=answers)
    assert stored() == [ada, replace(BEN, id=ben.id)]
    assert (ada.street, ada.town, ada.document) == ("Weg 2", "Deskton", ADA.document)


def test_people_from_an_earlier_stay_are_not_named(guest):
    in_country("IT")
    booking = guest.book()
    occupy(sell(stay_request(0, 1)), CLARA)
    occupy(booking.reservation.stays.get(), replace(CLARA, sex=""))
    page = opened(guest, booking)
    assert ("Clara" in page.text, page.fields(0)) == (False, {})


def test_a_page_that_the_desk_overtook_saves_nothing_and_keeps_the_typing(guest):
    in_country("IT")
    page = opened(guest, guest.book())
    before = occupy(Stay.objects.get(), BEN)
    page = page.save({"born_on": "1984-03-09"})
    assert ("in the meantime" in page.text, stored()) == (True, before)
    page.save()
    assert [person.born_on for person in stored()] == [BEN.born_on, ADA.born_on]


def test_each_room_has_its_page_and_a_room_that_has_arrived_has_none(guest):
    in_country("DE")
    booking = guest.book(400, arrival=0, rooms=2, pick=pick())
    first, second = Stay.objects.order_by("id")
    before = opened(guest, booking)
    page = before.save(ADA.values(), BEN.values())
    assert "next room" in page.text
    assert page.fields(0)["street"].value == "Lindenweg 4"
    page.save()
    assert not second.occupants.exists()
    check_in(stay=first, user=None)
    assert "cannot be done online" in before.save(CLARA.values()).text
    opened(guest, booking).save(CLARA.values())
    assert (second.occupants.get().name, Occupant.objects.count()) == ("Clara Example", 3)


def test_towns_are_suggested_only_behind_a_link(guest):
    in_country("IT")
    load_small_tables()
    search = opened(guest, guest.book()).fields(0)["birth_place"].get("data-town-search")
    assert "Andria (BT)" in guest.get(search, {"q": "andr"}).json()["towns"]
    assert guest.get("/book/en/my/wrong/towns/", {"q": "andr"}).status_code == 404


def test_the_desk_invites_a_guest_who_booked_by_phone(guest, as_role):
    stay = sell(stay_request())
    Guest.objects.update(email="ada@example.com")
    as_role("front_desk").post(
        reverse("send_letter", args=[stay.reservation_id, "arrival"]), {"language": "it"}
    )
    link = Booking.objects.get().link("site_registration")
    assert link in Mail.objects.get().body
    assert "Cognome" in guest.get(link).text
