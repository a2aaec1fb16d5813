"""Freezing offers and sending them."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal

from django.db.models.functions import Lower
from django.utils import timezone

from inquiries.actions import answered, write_to_guest
from inquiries.models import Inquiry, Quotation
from inquiries.offers.drafts import MAX_OFFERS, Alternative
from inquiries.offers.options import end_quotations
from inquiries.offers.wording import letter
from reservations.edits import at_the_desk
from reservations.models import Guest, Reservation
from reservations.pricing.quote import totals_of
from reservations.sales import new_reservation
from reservations.sales.price_promises import freeze
from reservations.sales.restrictions import enforce
from reservations.sales.seller import Proposal, about_part
from resort_core import audit
from resort_core.business_date import calendar_date
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.text import fold, plural

MAX_DAYS = 60
_REMINDER_BEFORE = timedelta(days=2)


def priced(alternative: Alternative, inquiry: Inquiry, hotel: Property, user: User | None) -> list[Proposal]:
    """By the rules of a sale, with the clerk's own discount limit."""
    if alternative.departure <= alternative.arrival:
        raise Refusal("The departure must be after the arrival.", field="departure")
    proposals = new_reservation.propose(hotel, Reservation(), alternative.stay_requests(inquiry), user)
    enforce([rule for proposal in proposals for rule in proposal.broken_rules], override="", user=user)
    return proposals


def send_quotation(
    *,
    inquiry: Inquiry,
    offers: Sequence[tuple[Alternative, Decimal | None]],
    days: int,
    language: str,
    subject: str,
    body: str,
    origin: str,
    user: User | None,
    seen: int | None = None,
    read_up_to: int | None = None,
) -> Quotation:
    """Each offer comes with the total that the clerk saw. It replaces the inquiry's earlier offers."""
    with at_the_desk() as hotel:
        inquiry.refresh_from_db()
        audit.refuse_if_changed(inquiry, seen=seen)
        if inquiry.booked_at or inquiry.kind == Inquiry.Kind.STAY:
            raise Refusal("This is booked already. Start a new request to offer another stay.")
        if not (1 <= len(offers) <= MAX_OFFERS and 1 <= days <= MAX_DAYS):
            raise Refusal(f"Send from 1 to {MAX_OFFERS} offers, for up to {MAX_DAYS} days.")
        if "{link}" not in body:
            raise Refusal("The mail needs {link}, or the guest cannot accept.", field="body")
        end_quotations(inquiry, Quotation.Outcome.WITHDRAWN)
        now = timezone.now()
        last_day = min(calendar_date(hotel) + timedelta(days), *(offer.arrival for offer, _ in offers))
        expires_at = datetime.combine(last_day - timedelta(hotel.days_off_calendar), time(23, 59), hotel.zone)
        if expires_at <= now:
            raise Refusal("An offer is for an arrival from today on.")
        lasts = expires_at - now
        quotation = inquiry.quotations.create(
            language=language,
            origin=origin,
            user=user,
            sent_at=now,
            expires_at=expires_at,
            remind_at=expires_at - min(_REMINDER_BEFORE, lasts / 2) if lasts >= timedelta(days=2) else None,
        )
        _add_offers(quotation, offers, hotel, user)
        write_to_guest(inquiry, *letter(quotation, hotel, subject, body), user=user, kind="offer")
        answered(inquiry, user, read_up_to)
        Inquiry.objects.filter(pk=inquiry.pk).update(lost_at=None, lost_because="", is_unconfirmed=False)
        # Whatever it was taken for, what gets an offer is a request.
        Inquiry.objects.filter(pk=inquiry.pk, kind=Inquiry.Kind.OTHER).update(kind=Inquiry.Kind.REQUEST)
        audit.record(inquiry, f"{plural(len(offers), 'offer')} sent", user=user)
    return quotation


def guest_for(inquiry: Inquiry, name: str = "") -> Guest:
    """The profile with this address and name, or a new one. Whoever accepts has read mail to that address."""
    name = name or inquiry.guest
    known = Guest.objects.annotate(mailbox=Lower("email")).filter(
        mailbox=inquiry.email.lower(), search_name=fold(name)
    )
    details = {field: getattr(inquiry, field) for field in ("email", "phone", "country", "language")}
    return (known.order_by("id").first() if inquiry.email else None) or Guest(name=name, **details)


def reservation_for(inquiry: Inquiry) -> Reservation:
    return Reservation(segment="Direct", channel=inquiry.source[:1].upper() + inquiry.source[1:])


def _add_offers(
    quotation: Quotation,
    offers: Sequence[tuple[Alternative, Decimal | None]],
    hotel: Property,
    user: User | None,
) -> None:
    inquiry = quotation.inquiry
    rooms = []
    # All are priced before any is held, as they may be for the same last room.
    for part, (alternative, expected) in enumerate(offers):
        with about_part(part):
            rooms.append(proposals := priced(alternative, inquiry, hotel, user))
            new_reservation.refuse_other_total(_total(proposals, hotel), expected, hotel.currency)
    for part, ((alternative, _), proposals) in enumerate(zip(offers, rooms, strict=True)):
        option = None
        if alternative.is_held:
            with about_part(part):
                option = new_reservation.book(
                    reservation=reservation_for(inquiry),
                    guest=guest_for(inquiry),
                    promised=proposals,
                    user=user,
                    option_until=quotation.expires_at,
                )
        frozen = [freeze(proposal, hotel.business_date) for proposal in proposals]
        quotation.offers.create(rooms=frozen, total=_total(proposals, hotel), option=option)


def _total(proposals: list[Proposal], hotel: Property) -> Decimal:
    return totals_of((proposal.quote for proposal in proposals), hotel.currency).total
