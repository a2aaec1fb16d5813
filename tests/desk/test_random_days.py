"""A clerk who goes back, sends twice and changes their mind, on the real pages, in a seeded random order.

After each step the pages' messages must be true, nothing may be oversold unannounced,
and closed days must be as they were.
"""

import os
import re
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from random import Random
from typing import NamedTuple

import pytest

from billing.models import Line, NightAudit, Payment
from reservations.models import Assignment, CityTax, Guest, Night, Outage, Reservation, Room, Stay, TaxRate
from resort_core.models import Property
from tests.support.bills import closed_figures, reconcile, set_tax, set_terms
from tests.support.desk import room, room_type, standard_plan
from tests.support.examples import examples
from tests.support.files import day
from tests.support.forms import fields_of, notes_on

# Two suites sell out quickly.
SUITES = ("201", "202")
STORED = (Guest, Reservation, Stay, Night, Assignment, Outage, TaxRate, CityTax, Line, Payment, NightAudit)
NEW = "/reservations/new/"
STEPS = ("book", "book", "go_back", "resend", "change", "cancel", "check_in", "outage", "tax", "close_day")


class Sent(NamedTuple):
    address: str
    fields: dict
    was_saved: bool


def stored():
    return [list(model._base_manager.order_by("pk").values_list()) for model in STORED]


def today():
    return Property.current().business_date


def oversold():
    """Counted from the rows, with none of the product's code."""
    sold = Counter(Night.objects.filter(released_on=None, date__gte=today()).values_list("date", flat=True))
    excess = Counter()
    for night, rooms in sold.items():
        broken = Outage.objects.filter(first_night__lte=night, last_night__gte=night).values("room")
        excess[night] = rooms - Room.objects.filter(number__in=SUITES).exclude(pk__in=broken).count()
    return +excess


def one(value):
    return str(value[0] if isinstance(value, list) else value)


def dates_in(fields, prefix=""):
    return one(fields[f"{prefix}arrival"]), one(fields[f"{prefix}departure"])


def dates_of(stay):
    return str(stay.arrival), str(stay.departure)


def check_claim(address, fields, message):
    """What a success message says is in the database."""
    stay_id = re.search(r"/stays/(\d+)/", address)
    stay = stay_id and Stay.objects.get(pk=stay_id[1])
    if booked := re.fullmatch(r"(.+) is booked, as (\w+)\.", message):
        made = Reservation.objects.latest("pk")
        assert booked.groups() == (one(fields["name"]), made.reference)
        assert (made.guest.name, dates_of(made.stays.get())) == (booked[1], dates_in(fields, "rooms-0-"))
    elif message.startswith("The change is saved."):
        # Once the guests have come, the form has no arrival.
        assert dates_of(stay) == dates_in({"arrival": stay.arrival} | fields)
        assert stay.nights.filter(released_on=None).count() == stay.length
    elif " is cancelled." in message:
        assert stay.status == "cancelled"
        fee = re.search(r"A fee of €([\d.]+) is on the bill", message)
        charged = Line.objects.filter(stay=stay, item="cancellation", posting__extra=0)
        assert sum(line.amount for line in charged) == Decimal(fee[1] if fee else 0)
    elif " is checked in" in message:
        assert stay.status == "in_house"
    elif " is out of order." in message:
        nights = {name: one(fields[name]) for name in ("room", "first_night", "last_night")}
        assert Outage.objects.filter(**nights).exists()
    elif message.startswith("Tax on lodging"):
        rate = TaxRate.objects.get(kind="lodging", valid_from=one(fields["valid_from"]))
        assert rate.percent == Decimal(one(fields["percent"]))
    elif message.startswith("City tax"):
        assert CityTax.objects.get(valid_from=one(fields["valid_from"])).amount == Decimal(
            one(fields["amount"])
        )
    else:
        assert message.endswith((" is closed.", " was closed already.")), message
        assert NightAudit.objects.filter(day=one(fields["day"])).exists()


class Clerk:
    """Each step returns whether something was saved."""

    def __init__(self, sign_in, clock, seed):
        self.sign_in, self.clock, self.random = sign_in, clock, Random(seed)
        self.client = sign_in()
        self.history, self.announced, self.closed = [], Counter(), None

    def send(self, address, fields):
        before = stored()
        page = self.client.post(address, fields, follow=True)
        assert page.status_code == 200
        claims, has_changed = notes_on(page, "success"), stored() != before
        for message in claims:
            check_claim(address, fields, message)
        assert has_changed == any("already" not in message for message in claims), (address, claims)
        assert notes_on(page, "") or "errorlist" in page.text, "The page says nothing."
        self.history.append(Sent(address, fields, has_changed))
        return page

    def fill_in(self, address, button, **typed):
        """A page may come back with its price or a question. Mostly, the clerk then sends it again."""
        page = self.send(address, fields_of(self.client.get(address), button) | typed)
        for _ in range(2):
            warned = " ".join(notes_on(page, "warning"))
            if page.redirect_chain or (warned and self.random.random() < 0.25):
                break
            again = "Save anyway" if "Save anyway" in page.text else button
            page = self.send(address, fields_of(page, again) | {"accept_dirty": "on"})
            if " short, " in warned:
                self.announced = oversold()
        return self.history[-1].was_saved

    def soon(self, earliest=0):
        return today() + timedelta(self.random.randint(earliest, 4))

    def some(self, *statuses, **filters):
        stays = list(Stay.objects.filter(status__in=statuses, **filters).order_by("pk"))
        return stays and self.random.choice(stays)

    def booking(self, arrival):
        return {
            "name": f"Guest {len(self.history)}",
            "rooms-0-arrival": arrival,
            "rooms-0-departure": arrival + timedelta(self.random.randint(1, 3)),
            "rooms-0-room_type": room_type("STE").pk,
            "rooms-0-plan": standard_plan().pk,
        }

    def book(self, arrival=None):
        return self.fill_in(NEW, "Book", **self.booking(arrival or self.soon()))

    def go_back(self):
        sent = self.random.choice([sent for sent in self.history if sent.was_saved and sent.address == NEW])
        page = self.send(NEW, sent.fields | self.booking(self.soon()))
        assert "Nothing new was booked" in page.text
        if self.random.random() < 0.5:
            self.send(NEW, fields_of(page, "Book"))
        return self.history[-1].was_saved

    def resend(self):
        sent = self.random.choice([sent for sent in self.history if sent.was_saved])
        self.send(sent.address, sent.fields)
        assert not self.history[-1].was_saved, sent

    def change(self):
        if stay := self.some("confirmed", "in_house"):
            start = self.soon()
            dates = {"departure": start + timedelta(self.random.randint(1, 3))}
            if stay.status == "confirmed":
                dates["arrival"] = start
            return self.fill_in(f"/reservations/stays/{stay.pk}/change/", "Save the change", **dates)

    def cancel(self):
        if stay := self.some("confirmed"):
            return self.fill_in(f"/reservations/stays/{stay.pk}/cancel/", "Cancel the stay")

    def check_in(self):
        if stay := self.some("confirmed", arrival__lte=today()):
            return self.fill_in(f"/reservations/stays/{stay.pk}/check-in/", "Check in")

    def outage(self):
        first = self.soon()
        typed = {
            "room": room(self.random.choice(SUITES)),
            "first_night": first,
            "last_night": first + timedelta(1),
        }
        return self.fill_in("/housekeeping/out-of-order/", "Save", reason="Leak", **typed)

    def tax(self):
        """Also back-dated, into closed days."""
        figure, valid_from = self.random.choice([5, 7, 13]), self.soon(-3)
        if self.random.random() < 0.5:
            return self.fill_in("/settings/city-tax/new/", "Save", amount=figure, valid_from=valid_from)
        typed = {"kind": "lodging", "percent": figure, "valid_from": valid_from}
        return self.fill_in("/settings/taxes/new/", "Save", **typed)

    def close_day(self):
        closing = today()
        assert self.fill_in("/night-audit/", "Run the night audit now", accept_early="on")
        self.clock.now += timedelta(days=1)
        self.sign_in()
        # The audit itself must leave the earlier days alone.
        self.check_the_house()
        self.closed = closing, closed_figures(day(0), closing)
        return True

    def check_the_house(self):
        excess = oversold()
        assert not excess - self.announced
        self.announced &= excess
        assert ("oversold" in " ".join(notes_on(self.client.get("/"), "warning"))) == bool(excess)
        if self.closed:
            last, figures = self.closed
            assert closed_figures(day(0), last) == figures
        reconcile()
        return bool(excess)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CLERK_SEEDS", examples(2)))))
def test_a_clerks_random_days(books, as_role, clock, seed):
    set_tax("lodging", 10)
    set_terms(free_days=2, fee_percent=Decimal(50))
    clerk = Clerk(lambda: as_role("manager"), clock, seed)
    assert clerk.book(today()) and clerk.check_in()
    saved = Counter()
    for step in clerk.random.sample(STEPS * 7, len(STEPS) * 7):
        saved[step] += bool(getattr(clerk, step)())
        saved["oversold"] += clerk.check_the_house()
    # One run at least must meet all that is to be checked.
    if seed == 0:
        assert all(saved[step] for step in {*STEPS, "oversold"} - {"resend"}), saved
