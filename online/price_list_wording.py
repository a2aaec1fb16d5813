"""The printed price list's sentences about what a price covers, and what comes on top."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from online.translations import own_text
from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, RatePlan
from reservations.pricing.city_tax import Tariff
from reservations.pricing.derived_plans import base_plan, included_board
from reservations.pricing.tax_of_the_night import tax_on
from resort_core import guest_formats
from resort_core.models import Property


def basis(hotel: Property, plan: RatePlan) -> str:
    catalogue = catalogue_of(hotel)
    base = base_plan(plan, catalogue)
    if base.per_person:
        parts = [_("Per person and night")]
    else:
        wording = ngettext(
            "Per room and night for %(count)s guest",
            "Per room and night for %(count)s guests",
            base.included_guests,
        )
        parts = [wording % {"count": base.included_guests}]
    if board := included_board(plan, catalogue):
        parts.append(own_text(board, hotel))
    return " · ".join(parts)


def weekend(nights: str) -> str:
    names = guest_formats.locale().days["format"]["abbreviated"]
    return ", ".join(names[int(weekday)] for weekday in nights)


def supplements(hotel: Property, plan: RatePlan) -> Iterator[tuple[str, str]]:
    """Each with what it adds to a night."""
    catalogue = catalogue_of(hotel)
    base = base_plan(plan, catalogue)

    def signed(amount: Decimal) -> str:
        return f"{'−' if amount < 0 else '+'}\xa0{guest_formats.money(abs(amount), hotel.currency)}"

    included = included_board(plan, catalogue)
    for board in catalogue.boards.values():
        # A cheaper board than the included one cannot be booked.
        more = board.price - (included.price if included else 0)
        if board.is_active and more > 0:
            yield _("%(board)s, per adult") % {"board": own_text(board, hotel)}, signed(more)
    if base.single_supplement:
        yield _("One guest in a room for two or more"), signed(base.single_supplement)
    if base.extra_guest and not base.per_person:
        yield _("Each further adult"), signed(base.extra_guest)


def taxes(hotel: Property, first: date, last: date) -> Iterator[str]:
    """Those of the nights that are still to come, with each later change of the city tax."""
    catalogue = catalogue_of(hotel)
    first = min(max(first, hotel.business_date), last)
    if (vat := tax_on(catalogue, ChargeKind.LODGING, first)).percent:
        yield _("Prices include VAT.") if vat.is_included else _("VAT is added to the prices.")
    if (tariff := Tariff.on(catalogue, first)).is_levied:
        yield _city_tax(tariff, hotel.currency)
    for day in sorted(rule.valid_from for rule in catalogue.city_taxes if first < rule.valid_from <= last):
        values = {
            "day": guest_formats.invoice_day(day),
            "tax": _city_tax(Tariff.on(catalogue, day), hotel.currency),
        }
        yield _("From %(day)s: %(tax)s") % values


def _city_tax(tariff: Tariff, currency: str) -> str:
    if not tariff.is_levied:
        return _("There is no city tax.")
    if tariff.percent:
        percent = guest_formats.number(tariff.percent)
        parts = [_("City tax is extra: %(percent)s%% of the net price of the room.") % {"percent": percent}]
    else:
        amount = guest_formats.money(tariff.amount, currency)
        parts = [_("City tax is extra: %(amount)s per person and night.") % {"amount": amount}]
    if tariff.is_taxed:
        parts.append(_("VAT is added to it."))
    if tariff.max_nights:
        wording = ngettext(
            "It is charged for one night only.",
            "It is charged for %(count)s nights at most.",
            tariff.max_nights,
        )
        parts.append(wording % {"count": tariff.max_nights})
    if tariff.exempt_under:
        parts.append(_("Children under %(age)s are exempt.") % {"age": tariff.exempt_under})
    return " ".join(parts)
