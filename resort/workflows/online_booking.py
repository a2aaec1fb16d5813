"""Booking online: holding rooms, taking the guest's details, and confirming."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils import timezone

from billing.models import Folio
from online import visitor_limits
from online.booking_summary import Summary
from online.cards.sessions import ask_for, give_up_sessions
from online.letters.dispatch import write_letter
from online.models import Booking, CardPayment, Notice, SiteSettings
from online.notices import tell_staff
from online.payment_options import Way, card_amount, way_without_card, ways_to_pay
from online.returning_guests import look_for_match
from online.room_search import Pick, Search, Shop, first_arrival
from reservations.catalogue import catalogue_of
from reservations.edits import at_the_desk, log, release
from reservations.models import Guest, Night, Note, Reservation, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.sales import cancellation, stay_change
from reservations.sales import new_reservation as selling
from reservations.sales.new_reservation import refuse_other_total
from resort_core import audit
from resort_core.models import Property
from resort_core.money import format_money
from resort_core.refusals import Refusal

CHANNEL = "Booking site"
# Time for the news of a last-second payment to arrive.
_AFTER_THE_SESSION = timedelta(minutes=3)
_LONGEST_HOLD = timedelta(hours=2)
_KEPT_FOR = timedelta(days=2)


class Gone(Refusal):
    pass


class HoldOver(Refusal):
    pass


@dataclass(frozen=True)
class Details:
    name: str
    email: str
    phone: str = ""
    country: str = ""
    wishes: str = ""
    consents: bool = False


def held_stays(booking: Booking | None) -> list[Stay]:
    """None once the hold is over, whether or not a worker has noticed."""
    stays = list(booking.reservation.stays.order_by("id")) if booking and not booking.confirmed_at else []
    is_held = all(
        stay.is_checkout and stay.is_holding and (stay.option_until or timezone.now()) > timezone.now()
        for stay in stays
    )
    return stays if is_held else []


def is_being_paid(booking: Booking) -> bool:
    return booking.card_payments.exclude(
        state__in=[CardPayment.State.OPEN, CardPayment.State.UNPAID]
    ).exists()


def hold(
    *,
    search: Search,
    picks: Sequence[Pick],
    language: str,
    origin: str,
    visitor: str,
    key: UUID | None = None,
    instead_of: Booking | None = None,
) -> Booking:
    """At today's prices, which then stand for as long as the hold. The same `key` gives the same hold."""
    with at_the_desk() as hotel:
        site = SiteSettings.current()
        now = timezone.now()
        if key and (earlier := Booking.objects.filter(reservation__form_key=key).first()):
            if held_stays(earlier):
                return earlier
            key = None
        if instead_of:
            let_go(instead_of)
        is_allowed = (
            site.is_open
            and search.arrival >= first_arrival(hotel)
            and 0 < len(search.nights) <= site.max_nights
        )
        if not (is_allowed and len(picks) == len(search.parties) <= site.max_rooms):
            raise Gone("This cannot be booked online.")
        shop = Shop(hotel, search.arrival, search.departure)
        prices = [shop.price(search, party, pick) for party, pick in zip(search.parties, picks, strict=True)]
        stay_requests = [price.proposal.stay_request for price in prices if price]
        if len(stay_requests) < len(picks):
            raise Gone("A room is no longer on offer.")
        visitor_limits.check_visitor(visitor, len(stay_requests), site)
        visitor_limits.check_hotel(hotel, stay_requests, site)
        try:
            reservation = selling.book(
                reservation=Reservation(segment="Direct", channel=CHANNEL, form_key=key),
                guest=None,
                stay_requests=stay_requests,
                user=None,
                option_until=now + timedelta(minutes=site.hold_minutes),
            )
        except Refusal as refusal:
            raise Gone(str(refusal)) from None
        reservation.stays.update(is_checkout=True)
        return Booking.objects.create(
            reservation=reservation, language=language, origin=origin, visitor=visitor, created_at=now
        )


def let_go(booking: Booking) -> None:
    with at_the_desk() as hotel:
        booking.refresh_from_db()
        if stays := held_stays(booking):
            for stay in stays:
                release(stay, Stay.Status.EXPIRED, hotel)
            give_up_sessions(booking)


def hold_again(booking: Booking, *, visitor: str) -> Booking:
    """After a hold ran out: the same rooms, at today's prices."""
    with at_the_desk():
        booking.refresh_from_db()
        while booking.successor:
            booking = booking.successor
        if booking.confirmed_at or held_stays(booking):
            return booking
        stays = list(booking.reservation.stays.order_by("id"))
        if is_being_paid(booking):
            raise Gone("A payment was made for this checkout.")
        picks = [Pick(stay.room_type_id, stay.plan_id or 0, stay.board) for stay in stays]
        booking.successor = hold(
            search=Search.of(stays),
            picks=picks,
            language=booking.language,
            origin=booking.origin,
            visitor=visitor,
        )
        booking.save(update_fields=["successor"])
        give_up_sessions(booking)
        return booking.successor


def with_extras(stay: Stay, extra_ids: Collection[int], hotel: Property) -> StayRequest:
    offered = (extra for extra in catalogue_of(hotel).extras.values() if extra.is_active and extra.is_online)
    return replace(
        StayRequest.of(stay), extra_ids=tuple(extra.pk for extra in offered if extra.pk in extra_ids)
    )


def ways_for(summary: Summary) -> dict[Way, Decimal]:
    """Each with the amount that it pays ahead."""
    plans = [catalogue_of(summary.hotel).plans[room.stay.plan_id or 0] for room in summary.rooms]
    deposit = summary.booked_deposit[1] if summary.booked_deposit else Decimal(0)
    total = summary.totals.total
    currency = summary.hotel.currency
    by_card = card_amount(summary.booking, deposit or total, total, currency)
    ways = ways_to_pay(plans, deposit)
    if Way.CARD in ways and not by_card:
        ways = [way_without_card(total, currency) if deposit else Way.HOTEL]
    amounts = {Way.HOTEL: Decimal(0), Way.TRANSFER: deposit, Way.CARD: by_card or Decimal(0)}
    return {way: amounts[way] for way in ways}


def place_order(
    *,
    booking: Booking,
    details: Details,
    extras: Mapping[int, Collection[int]],
    way: str,
    expected_total: Decimal,
) -> CardPayment | None:
    """Confirms the booking, unless a card is to pay first. `extras` are by the room's place."""
    with at_the_desk() as hotel:
        booking.refresh_from_db()
        if booking.confirmed_at:
            return None
        if not (stays := held_stays(booking)):
            raise HoldOver("The hold has run out.")
        for place, stay in enumerate(stays):
            stay_change.change_stay(
                stay=stay, stay_request=with_extras(stay, extras.get(place, ()), hotel), user=None
            )
        summary = Summary(booking, hotel)
        refuse_other_total(summary.totals.total, expected_total, hotel.currency)
        if way not in (ways := ways_for(summary)):
            raise Refusal("This booking cannot be paid that way.", field="way")
        vars(booking).update(vars(details))
        booking.save()
        if way != Way.CARD:
            give_up_sessions(booking)
            confirm(booking, hotel)
            announce(booking, hotel)
            return None
        card = ask_for(booking, ways[Way.CARD])
        until = min(card.expires_at + _AFTER_THE_SESSION, booking.created_at + _LONGEST_HOLD)
        for stay in stays:
            if until > (stay.option_until or until):
                cancellation.extend_option(stay=stay, option_until=until, user=None)
        return card


def confirm(booking: Booking, hotel: Property) -> None:
    """Under the lock. Rooms whose hold has run out are booked only if they are still free."""
    reservation = booking.reservation
    make_firm(list(reservation.stays.order_by("id")), hotel)
    # A new profile, until the guest proves the address or staff know them: see `returning_guests`.
    guest = Guest(
        name=booking.name,
        email=booking.email,
        phone=booking.phone,
        country=booking.country,
        language=booking.language,
    )
    if booking.consents:
        guest.consents = True
        guest.consent_at = timezone.now()
    reservation.refresh_from_db()
    selling.name_guest(reservation, guest)
    reservation.notes = booking.wishes
    reservation.booked_on = hotel.business_date
    reservation.save()
    log(reservation, "Booked online", user=None)
    booking.guest = guest
    booking.confirmed_at = timezone.now()
    booking.save()


def make_firm(stays: Sequence[Stay], hotel: Property) -> None:
    for stay in stays:
        if stay.status == Stay.Status.OPTION:
            cancellation.confirm_option(stay=stay, user=None)
        elif stay.status == Stay.Status.EXPIRED and stay.arrival >= hotel.business_date:
            cancellation.reinstate(stay=stay, user=None)
        else:
            raise Gone("The room was given up.")


def announce(booking: Booking, hotel: Property) -> None:
    summary = Summary(booking, hotel)
    rooms = "; ".join(f"{room.stay.room_type}, {room.stay}" for room in summary.rooms)
    paid = f" {format_money(summary.paid, hotel.currency)} paid by card." if summary.paid else ""
    look_for_match(booking)
    returning = " May be a returning guest." if booking.has_open_match else ""
    tell_staff(
        booking.reservation,
        Notice.Kind.BOOKED,
        f"{rooms}, {format_money(summary.totals.total, hotel.currency)}.{paid}{returning}",
    )
    write_letter("confirmation", booking, hotel)


def forget_abandoned_checkouts() -> None:
    """With what the visitor typed. Their nights were only ever held, so the books do not change."""
    reservation = {"reservation": OuterRef("reservation")}
    abandoned = Booking.objects.filter(
        ~Exists(CardPayment.objects.filter(booking=OuterRef("pk")).exclude(state=CardPayment.State.UNPAID)),
        ~Exists(Stay.objects.filter(**reservation).exclude(is_checkout=True, status=Stay.Status.EXPIRED)),
        ~Exists(Folio.objects.filter(**reservation)),
        ~Exists(Note.objects.filter(**reservation)),
        confirmed_at=None,
        created_at__lt=timezone.now() - _KEPT_FOR,
    )
    if not abandoned.exists():
        return
    with at_the_desk():
        ids = list(abandoned.values_list("reservation", flat=True)[:200])
        audit.trail(*(Reservation(pk=pk) for pk in ids)).delete()
        CardPayment.objects.filter(booking__reservation__in=ids).delete()
        Booking.objects.filter(reservation__in=ids).delete()
        Night.objects.filter(stay__reservation__in=ids).delete()
        Stay.objects.filter(reservation__in=ids).delete()
        Reservation.objects.filter(pk__in=ids).delete()
