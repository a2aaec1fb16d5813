"""Booking online: holding rooms, taking the guest's details, and confirming."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils import timezone

from billing.models import Folio
from online import visitor_limits
from online.audit_events import AnnouncedRoom, BookedOnline, GuestBooked
from online.booking_summary import BookingSummary
from online.booking_window import check_online_dates
from online.cards.sessions import ask_for, give_up_sessions
from online.letters.dispatch import write_letter
from online.letters.kinds import LetterKind
from online.models import Booking, CardPayment, Notice, SiteSettings
from online.notices import tell_staff
from online.payment_options import Way, card_amount, way_without_card, ways_to_pay
from online.returning_guests import look_for_match
from online.room_search import Pick, Search, Shop
from reservations.catalogue import catalogue_of
from reservations.lock import LockedHotel
from reservations.models import Extra, Guest, Night, Note, Reservation, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.reservation_edits import editing, locked_for_sales, log, release
from reservations.sales import new_reservation, options
from reservations.sales.cancellation import set_reinstated
from reservations.sales.new_reservation import refuse_other_total
from reservations.sales.stay_change import accept_change, preview_change, save_change
from resort_core import audit
from resort_core.idempotency import do_once, record_id_for
from resort_core.models import Property
from resort_core.money import Money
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
    if not booking or booking.confirmed_at:
        return []
    stays = list(booking.reservation.stays.order_by("id"))
    return stays if all(map(_is_held, stays)) else []


def _is_held(stay: Stay) -> bool:
    has_time_left = stay.option_until is not None and stay.option_until > timezone.now()
    return stay.is_online_hold and stay.is_holding and has_time_left


def is_being_paid(booking: Booking) -> bool:
    without_money = [CardPayment.State.OPEN, CardPayment.State.UNPAID]
    return booking.card_payments.exclude(state__in=without_money).exists()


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
    with locked_for_sales() as hotel:

        def hold_anew() -> Booking:
            if instead_of:
                release_hold(instead_of)
            reservation = _hold_rooms(hotel, search, picks, visitor)
            return Booking.objects.create(
                reservation=reservation,
                language=language,
                origin=origin,
                visitor=visitor,
                created_at=timezone.now(),
            )

        if not key:
            return hold_anew()
        made = do_once(key, lambda: hold_anew().reservation)
        booking = Booking.objects.filter(reservation=made or record_id_for(key) or 0).first()
        # The hold of a repeated key may have run out since, or been confirmed.
        return booking if booking and (made or held_stays(booking)) else hold_anew()


def _hold_rooms(hotel: Property, search: Search, picks: Sequence[Pick], visitor: str) -> Reservation:
    site = SiteSettings.current()
    if not (site.is_open and len(picks) == len(search.parties) <= site.max_rooms):
        raise Gone("not_bookable_online", "This cannot be booked online.")
    with _refused_as_gone():
        check_online_dates(search.arrival, search.departure, hotel, site)
    shop = Shop(hotel, search.arrival, search.departure)
    prices = [shop.price(search, party, pick) for party, pick in zip(search.parties, picks, strict=True)]
    stay_requests = [price.proposal.stay_request for price in prices if price]
    if len(stay_requests) < len(picks):
        raise Gone("room_no_longer_on_offer", "A room is no longer on offer.")
    visitor_limits.check_visitor(visitor, len(stay_requests), site)
    visitor_limits.check_hotel(hotel, stay_requests, site)
    with _refused_as_gone():
        reservation = new_reservation.book(
            reservation=Reservation(segment="Direct", channel=CHANNEL),
            guest=None,
            stay_requests=stay_requests,
            user=None,
            option_until=timezone.now() + timedelta(minutes=site.hold_minutes),
        )
    reservation.stays.update(is_online_hold=True)
    return reservation


@contextmanager
def _refused_as_gone() -> Iterator[None]:
    """The page offered the room a moment ago, so to a guest any refusal means that it has gone."""
    try:
        yield
    except Refusal as refusal:
        raise Gone("hold_refused", "{cause}", cause=refusal) from None


def release_hold(booking: Booking) -> None:
    with locked_for_sales() as hotel:
        booking.refresh_from_db()
        stays = held_stays(booking)
        for stay in stays:
            release(stay, Stay.Status.EXPIRED, hotel)
        if stays:
            give_up_sessions(booking)


def hold_again(booking: Booking, *, visitor: str) -> Booking:
    """After a hold ran out: the same rooms, at today's prices."""
    with locked_for_sales():
        booking.refresh_from_db()
        while booking.successor:
            booking = booking.successor
        if booking.confirmed_at or held_stays(booking):
            return booking
        stays = list(booking.reservation.stays.order_by("id"))
        if is_being_paid(booking):
            raise Gone("hold_was_paid", "A payment was made for this hold.")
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


def online_extras(hotel: Property) -> list[Extra]:
    return [extra for extra in catalogue_of(hotel).extras.values() if extra.is_active and extra.is_online]


def with_extras(stay: Stay, extra_ids: Collection[int], hotel: Property) -> StayRequest:
    """Only those that the site offers, whatever a form may claim."""
    chosen = tuple(extra.pk for extra in online_extras(hotel) if extra.pk in extra_ids)
    return replace(StayRequest.of(stay), extra_ids=chosen)


def ways_for(summary: BookingSummary) -> dict[Way, Decimal]:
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


def set_language(booking: Booking, language: str) -> None:
    """The guest is written to in the language that they order in. A confirmed booking keeps its own."""
    Booking.objects.filter(pk=booking.pk, confirmed_at=None).update(language=language)


def place_order(
    *,
    booking: Booking,
    details: Details,
    extras: Mapping[int, Collection[int]],
    way: str,
    expected_total: Decimal,
) -> CardPayment | None:
    """Confirms the booking, unless a card is to pay first. `extras` are by the room's place."""
    with locked_for_sales() as hotel:
        booking.refresh_from_db()
        if booking.confirmed_at:
            return None
        stays = held_stays(booking)
        if not stays:
            raise HoldOver("hold_over", "The hold has run out.")
        for place, stay in enumerate(stays):
            _book_extras(hotel, stay, extras.get(place, ()))
        summary = BookingSummary(booking, hotel)
        refuse_other_total(summary.totals.total, expected_total, hotel.currency)
        ways = ways_for(summary)
        if way not in ways:
            raise Refusal("way_to_pay_not_offered", "This booking cannot be paid that way.", field="way")
        vars(booking).update(vars(details))
        booking.save()
        if way != Way.CARD:
            give_up_sessions(booking)
            confirm(booking, hotel)
            announce(booking, hotel)
            return None
        card = ask_for(booking, ways[Way.CARD])
        # The rooms stay held while Stripe's page is open, up to a limit.
        until = min(card.expires_at + _AFTER_THE_SESSION, booking.created_at + _LONGEST_HOLD)
        for stay in stays:
            if until > (stay.option_until or until):
                options.extend_option(stay=stay, option_until=until, user=None)
        return card


def _book_extras(hotel: LockedHotel, stay: Stay, extra_ids: Collection[int]) -> None:
    """A hold has no bill, no fee and no letter yet, so it needs only these steps of `change_stay`."""
    with editing(stay, None):
        change = preview_change(hotel, stay, with_extras(stay, extra_ids, hotel), None)
        overridden = accept_change(change, hotel, None, override="", expected_total=None)
        save_change(hotel, stay, change, None, overridden=overridden)


def is_as_ordered(booking: Booking, details: Details, total: Decimal, hotel: Property) -> bool:
    """Whether an order that comes for a confirmed booking is the one that confirmed it."""
    has_details = all(getattr(booking, name) == value for name, value in vars(details).items())
    return has_details and total == BookingSummary(booking, hotel).totals.total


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
    new_reservation.name_guest(reservation, guest)
    reservation.notes = booking.wishes
    reservation.booked_on = hotel.business_date
    reservation.save()
    log(reservation, BookedOnline(), user=None)
    booking.guest = guest
    booking.confirmed_at = timezone.now()
    booking.save()


def make_firm(stays: Sequence[Stay], hotel: Property) -> None:
    for stay in stays:
        if stay.status == Stay.Status.OPTION:
            options.confirm_option(stay=stay, user=None)
        elif stay.status == Stay.Status.EXPIRED and stay.arrival >= hotel.business_date:
            # Only an option expires, and an option costs no fee, so there is none to take back.
            with editing(stay, None) as locked:
                set_reinstated(locked, stay, user=None)
        else:
            raise Gone("held_room_given_up", "The room was given up.")


def announce(booking: Booking, hotel: Property) -> None:
    """To staff on the dashboard, and to the guest by mail."""
    summary = BookingSummary(booking, hotel)
    look_for_match(booking)
    news = GuestBooked(
        rooms=[AnnouncedRoom(str(room.stay.room_type), room.stay.dates) for room in summary.rooms],
        total=Money(summary.totals.total, hotel.currency),
        paid=Money(summary.account.paid, hotel.currency) if summary.account.paid else None,
        may_be_returning=booking.has_open_match,
    )
    tell_staff(booking.reservation, Notice.Kind.BOOKED, news)
    write_letter(LetterKind.CONFIRMATION, booking, hotel)


def delete_abandoned_holds() -> None:
    """With what the visitor typed. Their nights were only ever held, so the books do not change."""
    reservation = {"reservation": OuterRef("reservation")}
    abandoned = Booking.objects.filter(
        ~Exists(CardPayment.objects.filter(booking=OuterRef("pk")).exclude(state=CardPayment.State.UNPAID)),
        ~Exists(Stay.objects.filter(**reservation).exclude(is_online_hold=True, status=Stay.Status.EXPIRED)),
        ~Exists(Folio.objects.filter(**reservation)),
        ~Exists(Note.objects.filter(**reservation)),
        confirmed_at=None,
        created_at__lt=timezone.now() - _KEPT_FOR,
    )
    if not abandoned.exists():
        return
    with locked_for_sales():
        ids = list(abandoned.values_list("reservation", flat=True)[:200])
        audit.trail(*(Reservation(pk=pk) for pk in ids)).delete()
        CardPayment.objects.filter(booking__reservation__in=ids).delete()
        Booking.objects.filter(reservation__in=ids).delete()
        Night.objects.filter(stay__reservation__in=ids).delete()
        Stay.objects.filter(reservation__in=ids).delete()
        Reservation.objects.filter(pk__in=ids).delete()
