"""What cancelling and leaving early cost, and what is paid ahead, in a guest's words."""

from datetime import date, timedelta
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.quote import Quote
from resort_core import formats


def cancelling_in_words(
    terms: Terms, arrival: date, quote: Quote, today: date, *, with_amount: bool = True
) -> str:
    carried = terms.carried_fee(quote)
    if carried and carried == terms.fee_on(today, arrival, quote):
        return _carried_fee_in_words(terms, arrival, quote)
    if not Decimal(terms.fee_percent):
        return _("Free cancellation.")
    fee = _share_in_words(terms, quote)
    if with_amount:
        fee += f" ({formats.money(terms.fee(quote), quote.currency)})"
    if terms.free_days is None or (arrival - today).days < terms.free_days:
        return _("Cancelling costs %(fee)s.") % {"fee": fee}
    last_free_day = formats.deadline(arrival - timedelta(terms.free_days))
    return _("Free cancellation until %(day)s, then %(fee)s.") % {"day": last_free_day, "fee": fee}


def leaving_in_words(terms: Terms, quote: Quote) -> str:
    percent = terms.early_percent or terms.fee_percent
    if not Decimal(percent) or len(quote.nights) < 2:
        return ""
    if terms.early_percent is None:
        return _("The same goes for nights given up by leaving early.")
    return _("Leaving early costs %(percent)s%% of the nights given up.") % {
        "percent": formats.number(percent)
    }


def deposit_in_words(terms: Terms) -> str:
    percent = Decimal(terms.deposit_percent)
    if not percent:
        return _("Pay at the hotel.")
    if percent == 100:
        return _("Payment in advance.")
    return _("Deposit of %(percent)s%%.") % {"percent": formats.number(percent)}


def _share_in_words(terms: Terms, quote: Quote) -> str:
    values = {"percent": formats.number(terms.fee_percent), "count": terms.fee_nights}
    if not 0 < terms.fee_nights < len(quote.nights):
        return _("%(percent)s%% of the stay") % values
    wording = ngettext(
        "%(percent)s%% of the first night", "%(percent)s%% of the first %(count)s nights", terms.fee_nights
    )
    return wording % values


def _carried_fee_in_words(terms: Terms, arrival: date, quote: Quote) -> str:
    """Of a stay that was moved when cancelling it was no longer free."""
    carried = terms.carried_fee(quote)
    full = terms.fee(quote)
    now = _("Cancelling costs %(fee)s, as it did before the stay was changed.") % {
        "fee": formats.money(carried, quote.currency)
    }
    if full == carried:
        return now
    later = _("After %(day)s it costs %(fee)s.") % {
        "day": formats.deadline(arrival - timedelta(terms.free_days or 0)),
        "fee": formats.money(full, quote.currency),
    }
    return f"{now} {later}"
