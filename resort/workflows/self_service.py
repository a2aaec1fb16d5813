"""What a guest may do with a confirmed booking."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction

from billing.ledger import Ledger, open_ledger
from billing.models.payments import PaymentCause
from online import visitor_limits
from online.audit_events import GuestCancelled, GuestChangedDates, RegistrationFilledIn
from online.booking_summary import BookingSummary
from online.booking_window import check_online_dates
from online.cards.refunds import refund_overpayment
from online.cards.sessions import ask_for
from online.letters.dispatch import tell_of_change
from online.models import Booking, CardPayment, Notice, SiteSettings
from online.new_online_notices import tell_staff
from reservations.catalogue import catalogue_of
from reservations.models import Stay
from reservations.pricing.stay_request import StayRequest
from reservations.reservation_edits import locked_for_sales, log
from reservations.sales import cancellation
from reservations.sales.new_reservation import PriceChanged, refuse_other_total
from resort.workflows.cancellation import release_with_fees
from resort.workflows.reservation_dates import move_rooms
from resort_core.dates import Span
from resort_core.refusals import Refusal


class NotOnline(Refusal):
    """The guest must ask the property."""


def cancellable(summary: BookingSummary) -> dict[Stay, Decimal]:
    """Each with its fee. Not what a company, an agent, a group or another system is party to."""
    reservation = summary.reservation
    hotel = summary.hotel
    if reservation.company_id or not summary.shows_prices or reservation.source:
        return {}
    coming = (stay for stay in summary.expected if stay.arrival >= hotel.business_date)
    return {stay: cancellation.cancellation_fee(stay, hotel) for stay in coming}


def changeable(summary: BookingSummary) -> list[Stay]:
    """All rooms move together, while cancelling is free. What staff arranged is theirs to move."""
    stays = cancellable(summary)
    offered = {plan.pk: plan for plan in catalogue_of(summary.hotel).online_plans}

    def may_move(stay: Stay) -> bool:
        plan = offered.get(stay.plan_id or 0)
        has_special_price = any(StayRequest.of(stay).concessions) or stay.nightly_price is not None
        has_special_room = stay.is_locked or stay.room_type_given_id
        return bool(plan and plan.allows_changes) and not (has_special_price or has_special_room)

    is_together = len({(room.stay.arrival, room.stay.departure) for room in summary.kept}) == 1
    is_free = len(stays) == len(summary.kept) and not any(stays.values())
    return list(stays) if is_together and is_free and all(map(may_move, stays)) else []


def payable(summary: BookingSummary) -> list[Decimal]:
    """The amounts on offer by card: what was asked for or the deposit, and everything."""
    part = summary.requested or (summary.deposit.unpaid if summary.deposit else summary.account.to_pay)
    amounts = {summary.by_card(wanted) for wanted in (part, summary.account.to_pay)}
    return sorted(amount for amount in amounts if amount)


def start_paying(*, booking: Booking, amount: Decimal) -> CardPayment:
    with locked_for_sales() as hotel:
        booking.refresh_from_db()
        if amount not in payable(BookingSummary(booking, hotel)):
            raise PriceChanged("amount_to_pay_changed", "That is not what is left to pay.")
        return ask_for(booking, amount)


def preview_dates_online(*, booking: Booking, arrival: date, departure: date) -> BookingSummary:
    """The real thing, rolled back."""
    with transaction.atomic():
        with open_ledger(None) as ledger:
            moved = _move(ledger, BookingSummary(booking, ledger.hotel), arrival, departure)
        transaction.set_rollback(True)
    return moved


def change_dates_online(*, booking: Booking, arrival: date, departure: date, expected_total: Decimal) -> None:
    with open_ledger(None) as ledger, locked_for_sales() as hotel:
        booking.refresh_from_db()
        before = BookingSummary(booking, hotel)
        if before.kept and before.has_dates(arrival, departure):
            return
        visitor_limits.count(visitor_limits.CHANGES, str(booking.pk))
        total = _move(ledger, before, arrival, departure).totals.total
        refuse_other_total(total, expected_total, hotel.currency)
        to_refund = refund_overpayment(booking, hotel, PaymentCause.CHANGED_ONLINE)
        news = GuestChangedDates(Span(arrival, departure), ledger.money(total), to_refund)
        tell_staff(booking.reservation, Notice.Kind.CHANGED, news)
        tell_of_change(booking.reservation, hotel, None)


def cancel_rooms(*, booking: Booking, expected_fees: Mapping[int, Decimal]) -> None:
    """By stay: the fee that the guest was shown."""
    with open_ledger(None) as ledger, locked_for_sales() as hotel:
        booking.refresh_from_db()
        fees_today = cancellable(BookingSummary(booking, hotel))
        due = {stay: fee for stay, fee in fees_today.items() if stay.pk in expected_fees}
        if not due:
            raise NotOnline("nothing_to_cancel_online", "Nothing can be cancelled.")
        if {stay.pk: fee for stay, fee in due.items()} != expected_fees:
            raise PriceChanged("online_fee_changed", "The fee has changed.")
        release_with_fees(ledger, list(due), is_by_guest=True)
        to_refund = refund_overpayment(booking, hotel, PaymentCause.CANCELLED_ONLINE)
        news = GuestCancelled(len(due), ledger.money(sum(due.values(), Decimal(0))), to_refund)
        tell_staff(booking.reservation, Notice.Kind.CANCELLED, news)
        tell_of_change(booking.reservation, hotel, None)


def register(*, booking: Booking, registration: dict[str, Any]) -> None:
    """It fills the gaps in the guest's profile, and corrects what the guest had registered before."""
    with locked_for_sales() as hotel:
        booking.refresh_from_db()
        if not (BookingSummary(booking, hotel).expected and booking.guest):
            raise NotOnline("registration_closed", "The guests have arrived.")
        guest = booking.guest
        earlier = booking.registration or {}
        booking.registration = registration
        booking.save(update_fields=["registration"])
        gaps = [
            name
            for name in ("address", "country", "phone")
            if getattr(guest, name) in ("", earlier.get(name))
        ]
        vars(guest).update({name: registration[name] for name in gaps if registration[name]})
        guest.save(update_fields=[*gaps, "changed_at"])
        log(booking.reservation, RegistrationFilledIn(), user=None)


def _move(ledger: Ledger, summary: BookingSummary, arrival: date, departure: date) -> BookingSummary:
    stays = changeable(summary)
    if not stays:
        raise NotOnline("dates_not_changeable_online", "These dates cannot be changed online.")
    site = SiteSettings.current()
    check_online_dates(arrival, departure, summary.hotel, site)
    stay_requests = [replace(StayRequest.of(stay), arrival=arrival, departure=departure) for stay in stays]
    if summary.booking.visitor:
        visitor_limits.check_hotel(summary.hotel, stay_requests, site, besides=summary.booking)
    for change in move_rooms(ledger, summary.reservation, arrival, departure).rooms:
        if any(night.rate is not None and night.rate <= 0 for night in change.proposal.quote.nights):
            raise Refusal("online_night_without_price", "A night has no price.")
    moved = BookingSummary(summary.booking, summary.hotel)
    if moved.needs_card and moved.deposit:
        raise NotOnline(
            "card_deposit_would_grow",
            "The deposit would grow, and this rate is confirmed only once a card has paid it.",
        )
    return moved
