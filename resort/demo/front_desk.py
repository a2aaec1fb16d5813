"""What a simulated resort's desk has on its hands today, made by the desk's own actions."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from random import Random

from django.utils import timezone

from billing.deposits import request_deposits
from billing.folios import first_folio
from billing.payers import arrange_folio
from reservations import models
from reservations.groups.blocks import reservation_in, save_block
from reservations.housekeeping.room_status import set_state
from reservations.housekeeping.work_list import rooms_today
from reservations.inventory.outages import take_out_of_order
from reservations.pricing.stay_request import ANY_ROOM, StayRequest
from reservations.profiles import save_profile
from reservations.room_assignment.free_rooms import why_room_is_not_free
from reservations.sales.new_reservation import book
from reservations.sales.rate_search import find_offers
from reservations.setup.changes import save_item
from resort.demo.children_and_board import add_child_prices, let_a_guest_dine_out
from resort.demo.simulated_stays import guest_from_anywhere
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def add_front_desk_work(user: User) -> None:
    random = Random(2)
    plan = models.RatePlan.objects.get(name="Flexible")
    agent = _add_companies(plan, user)
    _add_group(agent, plan, random, user)
    add_child_prices(user)
    let_a_guest_dine_out(user)
    _add_options(plan, random, user)
    models.Note.objects.create(text="The lift in the east wing is serviced from 14:00 to 16:00.", author=user)
    _clean_some_rooms(random, user)
    _take_a_room_out_of_order(user)


def _add_companies(plan: models.RatePlan, user: User) -> models.Company:
    """Returns the travel agent."""
    agent = models.Company(
        name="Edelweiss Tours (simulated)", kind="agent", commission=12, email="tours@example.com"
    )
    company = models.Company(
        name="Ridgeline Cableways (simulated)",
        email="travel@example.com",
        country="AT",
        language="de",
        tax_number="ATU00000000",
        address="Beispielweg 1\n0000 Musterdorf",
    )
    portal = models.Company(
        name="Portal", kind="portal", commission=15, notes="Simulated. It is named like the channel."
    )
    for profile in (agent, company, portal):
        save_profile(profile, changed=[], user=user)
    contract = models.RatePlan(name="Ridgeline contract", parent=plan, adjust_amount=-25, company=company)
    save_item(contract, changed=(), user=user)
    return agent


def _add_group(agent: models.Company, plan: models.RatePlan, random: Random, user: User) -> None:
    """With four of its ten rooms picked up, and an overdue deposit."""
    today = Property.current().business_date
    stay = _first_free_doubles(plan, rooms=12, nights=3, after=18)
    line = models.BlockLine(
        room_type_id=stay.room_type_id,
        arrival=stay.arrival,
        departure=stay.departure,
        rooms=10,
        nightly_price=Decimal(75),
    )
    group = models.Block(name="Choir weekend", company=agent, plan=plan, release_on=today + timedelta(5))
    group.per_person = True
    group.single_supplement = Decimal(20)
    save_block(block=group, lines=[line], user=user)
    arrange_folio(owner=group, folio=first_folio(group), payer=agent, parts=["lodging", "board"], user=user)
    request_deposits(owner=group, instalments=[(today - timedelta(3), Decimal(1000))], user=user)
    for _ in range(4):
        book(reservation=reservation_in(group), guest=_new_guest(random), stay_requests=[stay], user=user)


def _add_options(plan: models.RatePlan, random: Random, user: User) -> None:
    today = Property.current().business_date
    for hours, room_id in ((20, None), (70, ANY_ROOM)):
        stay = _first_free_doubles(plan, rooms=1, nights=4, after=5)
        # Its free nights may be scattered over rooms in a way that cannot be undone.
        with suppress(Refusal):
            option = book(
                reservation=models.Reservation(segment="Direct", channel="Direct"),
                guest=_new_guest(random),
                stay_requests=[replace(stay, room_id=room_id)],
                option_until=timezone.now() + timedelta(hours=hours),
                user=user,
            )
            models.Note.objects.create(
                text="Ask whether they want to confirm the option.",
                due_on=today + timedelta(hours // 24),
                reservation=option,
                author=user,
            )


def _new_guest(random: Random) -> models.Guest:
    return models.Guest(**guest_from_anywhere(random)._asdict())


def _first_free_doubles(plan: models.RatePlan, *, rooms: int, nights: int, after: int) -> StayRequest:
    hotel = Property.current()
    double = models.RoomType.objects.get(code="DBL")
    for days_ahead in range(after, 400):
        arrival = hotel.business_date + timedelta(days_ahead)
        departure = arrival + timedelta(nights)
        offers = find_offers(hotel, arrival=arrival, departure=departure, adults=2)
        if any(offer.room_type == double and offer.free >= rooms for offer in offers):
            return StayRequest(
                room_type_id=double.pk, plan_id=plan.pk, arrival=arrival, departure=departure, board="HB"
            )
    raise Refusal("demo_is_full", "The simulated resort is full all year.")


def _clean_some_rooms(random: Random, user: User) -> None:
    hotel = Property.current()
    left_today = models.Stay.objects.filter(status="stayed", departure=hotel.business_date)
    vacated = set(left_today.values_list("room", flat=True))
    for entry in rooms_today(hotel):
        if entry.room.pk in vacated and not entry.occupied_until:
            state = random.choice(["dirty", "dirty", "clean", "inspected"])
        elif not entry.is_due_out and random.random() < 0.6:
            state = "clean" if entry.occupied_until else "inspected"
        else:
            continue
        set_state(room=models.Room.objects.get(pk=entry.room.pk), state=models.Room.State(state), user=user)


def _take_a_room_out_of_order(user: User) -> None:
    """For the first coming night on which one can be spared."""
    hotel = Property.current()
    for days_ahead in range(1, 12):
        night = hotel.business_date + timedelta(days_ahead)
        morning = night + timedelta(1)
        offers = find_offers(hotel, arrival=night, departure=morning, adults=1)
        spare_types = [offer.room_type.pk for offer in offers if offer.free > 1]
        for room in models.Room.objects.filter(room_type__in=spare_types):
            if not why_room_is_not_free(hotel, room, night, morning):
                take_out_of_order(
                    room=room, first_night=night, last_night=night, reason="Painting", user=user
                )
                return
