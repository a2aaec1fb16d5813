"""Shorthand for the desk's actions. Numbers stand for days from today."""

from dataclasses import replace
from datetime import timedelta

from reservations.groups.blocks import save_block
from reservations.inventory.availability import Availability
from reservations.models import Block, BlockLine, Guest, RatePlan, Reservation, Room, RoomType
from reservations.pricing.rate_calendar import edit_calendar
from reservations.pricing.stay_request import StayRequest
from reservations.sales import new_reservation
from reservations.sales.cancellation import promised_quote
from resort.workflows.check_out import Settlement, check_out, preview_check_out
from resort.workflows.night_audit import close_overdue_days
from resort.workflows.stay_change import change_stay
from resort_core.models import Property
from tests.support.files import day


def room(number):
    return Room.objects.get(number=number).pk


def room_type(code):
    return RoomType.objects.get(code=code)


def standard_plan():
    return RatePlan.objects.earliest("id")


def set_calendar(first, last, *, types=("DBL",), plan=standard_plan, weekdays=range(7), **values):
    kinds, plan = [room_type(code) for code in types], plan() if callable(plan) else plan
    edit_calendar(
        plan=plan, types=kinds, first=day(first), last=day(last), weekdays=weekdays, values=values, user=None
    )


def stay_request(arrival=3, nights=2, kind="DBL", **more):
    dates = {"arrival": day(arrival), "departure": day(arrival + nights)}
    return StayRequest(**{"room_type_id": room_type(kind).pk, "plan_id": standard_plan().pk} | dates | more)


def sell(*stay_requests, name="Ada Example", reservation=None, user=None, **options):
    """Returns the stay, or the stays if there are several."""
    made = new_reservation.book(
        reservation=reservation or Reservation(),
        guest=Guest(name=name),
        stay_requests=stay_requests,
        user=user,
        **options,
    )
    stays = list(made.stays.order_by("id"))
    return stays[0] if len(stays) == 1 else stays


def change(stay, *, user=None, seen=None, override="", **values):
    stay.refresh_from_db()
    return change_stay(
        stay=stay,
        stay_request=replace(StayRequest.of(stay), **values),
        user=user,
        seen=seen,
        override=override,
    )


def see_off(*, stay, user=None):
    """Checks out, and takes in cash whatever is owed."""
    folios = [final.folio for final in preview_check_out(stay).folios if final.must_be_settled]
    settle = {folio.pk: Settlement(folio.balance, "cash") for folio in folios}
    check_out(stay=stay, user=user, settle=settle, left_on_time=True)


def quote_of(stay):
    stay.refresh_from_db()
    return promised_quote(stay, list(stay.nights.order_by("id")), Property.current().currency)


def prices(stay):
    return [night.price for night in quote_of(stay).nights]


def rooms_of(stay):
    return list(stay.assignments.order_by("date").values_list("room__number", flat=True))


def free(night, kind="DBL"):
    return Availability(Property.current(), day(night), day(night + 1)).free(room_type(kind).pk, day(night))


def hold_block(rooms, arrival=20, nights=2, release=10, kind="DBL", user=None, **line):
    lines = [
        BlockLine(
            room_type=room_type(kind),
            arrival=day(arrival),
            departure=day(arrival + nights),
            rooms=rooms,
            **line,
        )
    ]
    return save_block(
        block=Block(name="Choir", plan=standard_plan(), release_on=day(release)), lines=lines, user=user
    )


def pass_time(clock, **span):
    clock.now += timedelta(**span)
    close_overdue_days()
