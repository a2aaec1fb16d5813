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
from reservations.sales.new_reservation import book
from reservations.sales.rate_search import find_offers
from resort.demo.simulated_stays import guest_from_anywhere
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def bring_to_life(user: User) -> None:
    random = Random(2)
    today = Property.current().business_date
    plan = models.RatePlan.objects.get(name="Flexible")
    double = models.RoomType.objects.get(code="DBL")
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
    models.RatePlan.objects.create(name="Ridgeline contract", parent=plan, adjust_amount=-25, company=company)

    def guest() -> models.Guest:
        return models.Guest(**guest_from_anywhere(random)._asdict())

    def first_free(rooms: int, nights: int, after: int) -> StayRequest:
        hotel = Property.current()
        for day in (today + timedelta(offset) for offset in range(after, 400)):
            offers = find_offers(hotel, arrival=day, departure=day + timedelta(nights), adults=2)
            if any(row.room_type == double and row.free >= rooms for row in offers):
                return StayRequest(
                    room_type_id=double.pk,
                    plan_id=plan.pk,
                    arrival=day,
                    departure=day + timedelta(nights),
                    board="HB",
                )
        raise Refusal("The simulated resort is full all year.")

    stay = first_free(rooms=12, nights=3, after=18)
    line = models.BlockLine(
        room_type=double, arrival=stay.arrival, departure=stay.departure, rooms=10, nightly_price=Decimal(75)
    )
    group = models.Block(name="Choir weekend", company=agent, plan=plan, release_on=today + timedelta(5))
    group.per_person = True
    group.single_supplement = Decimal(20)
    save_block(block=group, lines=[line], user=user)
    arrange_folio(owner=group, folio=first_folio(group), payer=agent, parts=["lodging", "board"], user=user)
    request_deposits(owner=group, instalments=[(today - timedelta(3), Decimal(1000))], user=user)
    for _ in range(4):
        book(reservation=reservation_in(group), guest=guest(), stay_requests=[stay], user=user)
    for hours, room_id in ((20, None), (70, ANY_ROOM)):
        stay_request = replace(first_free(rooms=1, nights=4, after=5), room_id=room_id)
        until = timezone.now() + timedelta(hours=hours)
        # Its free nights may be scattered over rooms in a way that cannot be undone.
        with suppress(Refusal):
            direct = models.Reservation(segment="Direct", channel="Direct")
            option = book(
                reservation=direct, guest=guest(), stay_requests=[stay_request], option_until=until, user=user
            )
            text = "Ask whether they want to confirm the option."
            models.Note.objects.create(
                text=text, due_on=today + timedelta(hours // 24), reservation=option, author=user
            )
    models.Note.objects.create(text="The lift in the east wing is serviced from 14:00 to 16:00.", author=user)
    _housekeeping(random, user)


def _housekeeping(random: Random, user: User) -> None:
    hotel = Property.current()
    left = set(
        models.Stay.objects.filter(status="stayed", departure=hotel.business_date).values_list(
            "room", flat=True
        )
    )
    for entry in rooms_today(hotel):
        if entry.room.pk in left and not entry.occupied_until:
            state = random.choice(["dirty", "dirty", "clean", "inspected"])
        elif not entry.is_due_out and random.random() < 0.6:
            state = "clean" if entry.occupied_until else "inspected"
        else:
            continue
        set_state(room=models.Room.objects.get(pk=entry.room.pk), state=models.Room.State(state), user=user)
    week = [hotel.business_date + timedelta(day) for day in range(12)]
    used = set(models.Assignment.objects.filter(date__in=week).values_list("room", "date"))
    for night in week[1:]:
        offers = find_offers(hotel, arrival=night, departure=night + timedelta(1), adults=1)
        spare = [row.room_type.pk for row in offers if row.free > 1]
        if room := next(
            (r for r in models.Room.objects.filter(room_type__in=spare) if (r.pk, night) not in used), None
        ):
            take_out_of_order(room=room, first_night=night, last_night=night, reason="Painting", user=user)
            return
