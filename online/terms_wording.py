"""What cancelling and leaving early cost, and what is paid ahead, in a guest's words."""

from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reservations.pricing.cancellation_and_deposit_terms import Cancelling, Terms
from reservations.pricing.quote import Quote
from resort_core import guest_formats


def cancelling_in_words(
    terms: Terms, arrival: date, quote: Quote, today: date, *, with_amount: bool = True
) -> str:
    cost = terms.cancelling(today, arrival, quote)
    if cost.carried:
        return _carried_fee_in_words(cost, quote.currency)
    if cost.fee is None:
        return _("Free cancellation.")
    fee = _share_in_words(cost)
    if with_amount:
        fee += f" ({guest_formats.money(cost.fee, quote.currency)})"
    if cost.after is None:
        return _("Cancelling costs %(fee)s.") % {"fee": fee}
    return _("Free cancellation until %(day)s, then %(fee)s.") % {
        "day": guest_formats.deadline(cost.after),
        "fee": fee,
    }


def leaving_in_words(terms: Terms, quote: Quote) -> str:
    leaving = terms.leaving_early(quote)
    if not leaving:
        return ""
    if leaving.is_as_cancelling:
        return _("The same goes for nights given up by leaving early.")
    return _("Leaving early costs %(percent)s%% of the nights given up.") % {
        "percent": guest_formats.number(leaving.percent)
    }


def deposit_in_words(terms: Terms) -> str:
    percent = Decimal(terms.deposit_percent)
    if not percent:
        return _("Pay at the hotel.")
    if percent == 100:
        return _("Payment in advance.")
    return _("Deposit of %(percent)s%%.") % {"percent": guest_formats.number(percent)}


def _share_in_words(cost: Cancelling) -> str:
    values = {"percent": guest_formats.number(cost.percent), "count": cost.first_nights}
    if not cost.first_nights:
        return _("%(percent)s%% of the stay") % values
    wording = ngettext(
        "%(percent)s%% of the first night", "%(percent)s%% of the first %(count)s nights", cost.first_nights
    )
    return wording % values


def _carried_fee_in_words(cost: Cancelling, currency: str) -> str:
    """Of a stay that was moved when cancelling it was no longer free."""
    now = _("Cancelling costs %(fee)s, as it did before the stay was changed.") % {
        "fee": guest_formats.money(cost.carried, currency)
    }
    if cost.fee is None or cost.after is None:
        return now
    later = _("After %(day)s it costs %(fee)s.") % {
        "day": guest_formats.deadline(cost.after),
        "fee": guest_formats.money(cost.fee, currency),
    }
    return f"{now} {later}"
