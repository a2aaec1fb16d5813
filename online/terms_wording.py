"""What cancelling and leaving early cost, and what is paid ahead, in a guest's words."""

from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reservations.pricing.cancellation_and_deposit_terms import Cancelling, Terms
from reservations.pricing.price_list_terms import share_in_words
from reservations.pricing.quote import Quote
from resort_core import guest_formats


def cancelling_in_words(
    terms: Terms, arrival: date, quote: Quote, today: date, *, with_amount: bool = True
) -> str:
    return " ".join(cancelling_sentences(terms, arrival, quote, today, with_amount=with_amount))


def cancelling_sentences(
    terms: Terms, arrival: date, quote: Quote, today: date, *, with_amount: bool
) -> list[str]:
    """What holds today, and then each later step."""
    cost = terms.cancelling(today, arrival, quote)

    def fee_in_words(fee: Decimal, percent: Decimal) -> str:
        share = share_in_words(percent, cost.first_nights)
        return f"{share} ({guest_formats.money(fee, quote.currency)})" if with_amount else share

    if cost.carried:
        first = _carried_fee_in_words(cost, quote.currency)
    elif cost.fee is None:
        first = _("Free cancellation.")
    elif cost.after is None:
        first = _("Cancelling costs %(fee)s.") % {"fee": fee_in_words(cost.fee, cost.percent)}
    else:
        first = _("Free cancellation until %(day)s, then %(fee)s.") % {
            "day": guest_formats.deadline(cost.after),
            "fee": fee_in_words(cost.fee, cost.percent),
        }
    later = [_rise_in_words(after, fee_in_words(fee, percent)) for after, fee, percent in cost.later if after]
    return [first, *later]


def leaving_in_words(terms: Terms, quote: Quote) -> str:
    leaving = terms.leaving_early(quote)
    if not leaving:
        return ""
    if leaving.is_as_cancelling:
        return _("The same goes for nights given up by leaving early.")
    values = {"percent": guest_formats.number(leaving.percent), "count": leaving.first_nights}
    if not leaving.first_nights:
        return _("Leaving early costs %(percent)s%% of the nights given up.") % values
    wording = ngettext(
        "Leaving early costs %(percent)s%% of the first night given up.",
        "Leaving early costs %(percent)s%% of the first %(count)s nights given up.",
        leaving.first_nights,
    )
    return wording % values


def deposit_in_words(terms: Terms) -> str:
    percent = Decimal(terms.deposit_percent)
    if not percent:
        return _("Pay at the hotel.")
    if percent == 100:
        return _("Payment in advance.")
    return _("Deposit of %(percent)s%%.") % {"percent": guest_formats.number(percent)}


def _rise_in_words(after: date, fee: str) -> str:
    return _("After %(day)s it costs %(fee)s.") % {"day": guest_formats.deadline(after), "fee": fee}


def _carried_fee_in_words(cost: Cancelling, currency: str) -> str:
    """Of a stay that was moved when cancelling it was no longer free."""
    now = _("Cancelling costs %(fee)s, as it did before the stay was changed.") % {
        "fee": guest_formats.money(cost.carried, currency)
    }
    if cost.fee is None or cost.after is None:
        return now
    return f"{now} {_rise_in_words(cost.after, guest_formats.money(cost.fee, currency))}"
