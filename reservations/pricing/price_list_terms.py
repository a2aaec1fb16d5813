"""Specials and cancellation policies in the active language, as they hold for any stay."""

from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reservations.catalogue import Catalogue, catalogue_of
from reservations.models import CancellationPolicy, RatePlan, Special
from reservations.pricing.cancellation_steps import steps_of
from reservations.pricing.specials import is_for_plan
from resort_core import guest_formats
from resort_core.models import Property


def specials_in_words(hotel: Property, plan: RatePlan, first_night: date, last_night: date) -> list[str]:
    """One for each special on sale with that plan in that time, and then how they combine."""
    catalogue = catalogue_of(hotel)
    sentences = []
    discounts = 0
    for special in catalogue.specials:
        is_on_sale = special.is_active and hotel.business_date <= (special.book_by or date.max)
        has_rooms = not special.room_types or any(pk in catalogue.types for pk in special.room_types)
        if (
            is_on_sale
            and has_rooms
            and is_for_plan(special, plan)
            and special.overlaps(first_night, last_night)
        ):
            name = catalogue.translated(special.name, guest_formats.language())
            parts = (
                special_in_words(special),
                _nights_in_words(special),
                _rooms_in_words(special, catalogue),
            )
            sentences.append(" ".join(filter(None, (f"{name}:", *parts))))
            discounts += special.kind != Special.Kind.SHORT_STAY
    if discounts > 1:
        sentences.append(_("Reductions are not added up: you get the one that saves you most."))
    return sentences


def special_in_words(special: Special) -> str:
    if special.kind == Special.Kind.FREE_NIGHTS:
        values = {"nights": special.nights, "paid": special.paid_nights}
        return _("%(nights)s nights for the price of %(paid)s.") % values
    percent = guest_formats.number(special.percent)
    if special.max_stay:
        wording = ngettext(
            "%(percent)s%% more for a stay of one night.",
            "%(percent)s%% more for stays of up to %(count)s nights.",
            special.max_stay,
        )
        return wording % {"percent": percent, "count": special.max_stay}
    parts = [_("%(percent)s%% off") % {"percent": percent}]
    if (special.min_stay or 1) > 1:
        parts.append(_("for stays of %(count)s nights or more") % {"count": special.min_stay})
    if special.kind == Special.Kind.LAST_MINUTE:
        parts.append(
            _("if booked no earlier than %(when)s") % {"when": _days_before(special.days_ahead or 0)}
        )
    elif special.days_ahead:
        parts.append(_("if booked no later than %(when)s") % {"when": _days_before(special.days_ahead)})
    if special.book_by:
        parts.append(_("for bookings made by %(day)s") % {"day": guest_formats.invoice_day(special.book_by)})
    return f"{parts[0]} {', '.join(parts[1:])}".strip() + "."


def policy_in_words(policy: CancellationPolicy | None) -> str:
    if policy is None or not policy.fee_percent:
        return _("Free cancellation.")
    *earlier, last = steps_of(policy)
    full_fee = {"fee": share_in_words(last.percent, policy.fee_nights)}
    if not earlier:
        return _("Cancelling costs %(fee)s.") % full_fee
    sentences = []
    for until_days, percent in earlier:
        values = {"when": _days_before(until_days or 0), "fee": share_in_words(percent, policy.fee_nights)}
        if percent:
            sentences.append(_("Cancelling no later than %(when)s costs %(fee)s.") % values)
        else:
            sentences.append(_("Cancelling no later than %(when)s is free.") % values)
    return " ".join([*sentences, _("Cancelling later, or not arriving, costs %(fee)s.") % full_fee])


def share_in_words(percent: Decimal, first_nights: int) -> str:
    values = {"percent": guest_formats.number(percent), "count": first_nights}
    if not first_nights:
        return _("%(percent)s%% of the stay") % values
    wording = ngettext(
        "%(percent)s%% of the first night", "%(percent)s%% of the first %(count)s nights", first_nights
    )
    return wording % values


def _days_before(days: int) -> str:
    if not days:
        return _("on the day of arrival")
    return ngettext("%(count)s day before arrival", "%(count)s days before arrival", days) % {"count": days}


def _nights_in_words(special: Special) -> str:
    first = special.first_night
    last = special.last_night
    if first and last:
        return _("Nights: %(dates)s.") % {"dates": guest_formats.invoice_span(first, last)}
    if first:
        return _("First night: %(day)s.") % {"day": guest_formats.invoice_day(first)}
    return _("Last night: %(day)s.") % {"day": guest_formats.invoice_day(last)} if last else ""


def _rooms_in_words(special: Special, catalogue: Catalogue) -> str:
    names = [kind.name for pk, kind in catalogue.types.items() if pk in special.room_types]
    translated = ", ".join(catalogue.translated(name, guest_formats.language()) for name in names)
    return _("Only for: %(rooms)s.") % {"rooms": translated} if names else ""
