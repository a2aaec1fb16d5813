"""A clerk who goes back, sends twice and changes their mind, on the real pages, in a seeded random order.

After each step the pages' messages must be true, nothing may be oversold unannounced,
and closed days must be as they were.
"""

import re
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from billing.models import Line, NightAudit, Payment
from reservations.models import Assignment, CityTax, Guest, Night, Outage, Reservation, Room, Stay, TaxRate
from resort.core.models import Property
from tests.support.bills import closed_figures, reconcile, set_tax, set_terms
from tests.support.desk import room, room_type, standard_plan
from tests.support.files import day
from tests.support.forms import fields_of, notes_on

# Two suites sell out quickly.
SUITES = ("201", "202")
STORED = (Guest, Reservation, Stay, Night, Assignment, Outage, TaxRate, CityTax, Line, Payment, NightAudit)
offsets, lengths, picks, flags = st.integers(0, 3), st.integers(1, 3), st.integers(0, 50), st.booleans()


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


def test_a_clerks_random_days(books, as_role, clock):
    set_tax("lodging", 10)
    set_terms(free_days=2, fee_percent=Decimal(50))
    client, began, seen = as_role("manager"), clock.now, Counter()

    class Clerk(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.undo = transaction.atomic()
            self.undo.__enter__()
            clock.now = began
            as_role("manager")
            self.history, self.closed, self.announced = [], {}, Counter()

        def teardown(self):
            transaction.set_rollback(True)
            self.undo.__exit__(None, None, None)

        def send(self, address, fields):
            before = stored()
            page = client.post(address, fields, follow=True)
            assert page.status_code == 200
            claims, has_changed = notes_on(page, "success"), stored() != before
            for message in claims:
                check_claim(address, fields, message)
            is_claimed = any("already" not in message for message in claims)
            assert has_changed == is_claimed, (address, claims)
            if not claims:
                assert 'role="alert"' in page.text or "errorlist" in page.text or notes_on(page, "")
            self.history.append(Sent(address, fields, has_changed))
            return page

        def fill_in(self, address, button, *, insists, **typed):
            """A page may come back with its price or a question. The clerk then sends it again, or leaves."""
            page = self.send(address, fields_of(client.get(address), button) | typed)
            for _ in range(2):
                if page.redirect_chain or (not insists and notes_on(page, "warning")):
                    break
                warned = " ".join(notes_on(page, "warning"))
                again = "Save anyway" if "Save anyway" in page.text else button
                page = self.send(address, fields_of(page, again) | {"accept_dirty": "on"})
                if " short, " in warned:
                    self.announced = oversold()
            return self.history[-1].was_saved

        def some(self, pick, *statuses):
            stays = list(Stay.objects.filter(status__in=statuses).order_by("pk"))
            return stays[pick % len(stays)] if stays else None

        def booking(self, offset, nights):
            arrival = today() + timedelta(offset)
            return {
                "name": f"Guest {len(self.history)}",
                "rooms-0-arrival": arrival,
                "rooms-0-departure": arrival + timedelta(nights),
                "rooms-0-room_type": room_type("STE").pk,
                "rooms-0-plan": standard_plan().pk,
            }

        @initialize(nights=lengths)
        def open_with_a_guest_in_the_house(self, nights):
            self.book(0, nights + 1)
            self.check_in(0)
            assert Stay.objects.get().status == "in_house"

        @rule(offset=offsets, nights=lengths)
        def book(self, offset, nights):
            is_booked = self.fill_in(
                "/reservations/new/", "Book", insists=True, **self.booking(offset, nights)
            )
            seen["book" if is_booked else "sold out"] += 1

        @rule(pick=picks, offset=offsets, nights=lengths)
        def go_back_and_book_otherwise(self, pick, offset, nights):
            earlier = [
                sent for sent in self.history if sent.was_saved and sent.address == "/reservations/new/"
            ]
            sent = earlier[pick % len(earlier)]
            page = self.send(sent.address, sent.fields | self.booking(offset, nights))
            assert self.history[-1].was_saved or "Nothing new was booked" in page.text
            seen["go back"] += 1

        @rule(pick=picks)
        def resend(self, pick):
            saved = [sent for sent in self.history if sent.was_saved]
            sent = saved[pick % len(saved)]
            self.send(sent.address, sent.fields)
            assert not self.history[-1].was_saved, sent
            seen["resend"] += 1

        @rule(pick=picks, offset=offsets, nights=lengths, insists=flags)
        def change(self, pick, offset, nights, insists):
            if stay := self.some(pick, "confirmed", "in_house"):
                start = today() + timedelta(offset)
                arrival = start if stay.status == "confirmed" else stay.arrival
                dates = {"arrival": arrival, "departure": start + timedelta(nights)}
                address = f"/reservations/stays/{stay.pk}/change/"
                seen["change"] += self.fill_in(address, "Save the change", insists=insists, **dates)

        @rule(pick=picks)
        def cancel(self, pick):
            if stay := self.some(pick, "confirmed"):
                address = f"/reservations/stays/{stay.pk}/cancel/"
                seen["cancel"] += self.fill_in(address, "Cancel the stay", insists=True)

        @rule(pick=picks)
        def check_in(self, pick):
            stay = self.some(pick, "confirmed")
            if stay and stay.arrival <= today():
                address = f"/reservations/stays/{stay.pk}/check-in/"
                seen["check in"] += self.fill_in(address, "Check in", insists=True)

        @rule(suite=st.sampled_from(SUITES), offset=offsets, insists=flags)
        def outage(self, suite, offset, insists):
            night = today() + timedelta(offset)
            typed = {"room": room(suite), "first_night": night, "last_night": night, "reason": "Leak"}
            seen["outage"] += self.fill_in("/housekeeping/out-of-order/", "Save", insists=insists, **typed)

        @rule(offset=st.integers(-3, 2), percent=st.sampled_from([7, 13]), is_city_tax=flags)
        def change_a_tax(self, offset, percent, is_city_tax):
            typed = (
                {"amount": percent, "percent": 0} if is_city_tax else {"kind": "lodging", "percent": percent}
            )
            address = f"/settings/{'city-tax' if is_city_tax else 'taxes'}/new/"
            valid_from = today() + timedelta(offset)
            seen["tax"] += self.fill_in(address, "Save", insists=True, valid_from=valid_from, **typed)

        @precondition(lambda self: len(self.closed) < 4)
        @rule()
        def close_the_day(self):
            closing = today()
            assert self.fill_in("/night-audit/", "Run the night audit now", insists=True, accept_early="on")
            clock.now += timedelta(days=1)
            as_role("manager")
            self.closed[closing] = closed_figures(day(0), closing)
            seen["close"] += 1

        @invariant()
        def nothing_is_oversold_unannounced(self):
            excess = oversold()
            assert not excess - self.announced
            self.announced &= excess
            warnings = " ".join(notes_on(client.get("/"), "warning"))
            assert ("oversold" in warnings) == bool(excess)
            seen["oversold"] += bool(excess)

        @invariant()
        def closed_days_are_unchanged(self):
            if self.closed:
                last = max(self.closed)
                assert closed_figures(day(0), last) == self.closed[last]
            reconcile()

    run_state_machine_as_test(
        Clerk, settings=settings(phases=[Phase.generate], max_examples=12, stateful_step_count=25)
    )
    steps = (
        "book",
        "sold out",
        "go back",
        "resend",
        "change",
        "cancel",
        "outage",
        "oversold",
        "tax",
        "close",
    )
    assert all(seen[step] for step in steps), seen
