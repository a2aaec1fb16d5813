"""A stay's terms in the words of staff. `Terms` decides what holds, here as for guests."""

from datetime import date
from decimal import Decimal

from reservations.pricing.cancellation_and_deposit_terms import Cancelling, Terms
from reservations.pricing.quote import Quote
from resort_core.money import Money
from resort_core.phrases import Phrase, Plural


def terms_in_words(terms: Terms, today: date, arrival: date, quote: Quote) -> list[str]:
    cost = terms.cancelling(today, arrival, quote)
    phrases = _cancelling(cost, quote.currency)
    for rise in cost.later:
        fee = _fee(Money(rise.fee, quote.currency), rise.percent, cost.first_nights)
        phrases.append(Phrase("After {day} it costs {fee}.", day=rise.after, fee=fee))
    leaving = terms.leaving_early(quote)
    if leaving and leaving.is_as_cancelling:
        phrases.append(Phrase("Leaving early costs the same for the nights given up."))
    elif leaving and leaving.first_nights:
        for_first_nights = Phrase(
            Plural(
                "Leaving early costs {percent}% of the first night given up.",
                "Leaving early costs {percent}% of the first {count} nights given up.",
            ),
            percent=leaving.percent,
            count=leaving.first_nights,
        )
        phrases.append(for_first_nights)
    elif leaving:
        phrases.append(
            Phrase("Leaving early costs {percent}% of the nights given up.", percent=leaving.percent)
        )
    if deposit := terms.deposit(arrival, quote):
        due, amount = deposit
        phrases.append(
            Phrase("A deposit of {amount} is due by {day}.", amount=Money(amount, quote.currency), day=due)
        )
    return [str(phrase) for phrase in phrases]


def _cancelling(cost: Cancelling, currency: str) -> list[Phrase]:
    phrases = []
    if cost.carried:
        carried = Money(cost.carried, currency)
        phrases.append(Phrase("Cancelling costs {fee}, as before the stay was changed.", fee=carried))
    if cost.fee is None:
        return phrases
    fee = _fee(Money(cost.fee, currency), cost.percent, cost.first_nights)
    if cost.after is None:
        return [Phrase("Cancelling costs {fee}.", fee=fee)]
    if cost.carried:
        return [*phrases, Phrase("After {day} it costs {fee}.", day=cost.after, fee=fee)]
    return [Phrase("Free to cancel until {day}, then {fee}.", day=cost.after, fee=fee)]


def _fee(fee: Money, percent: Decimal, first_nights: int) -> Phrase:
    share = Phrase("{percent}% of the stay", percent=percent)
    if first_nights:
        share = Phrase(
            Plural("{percent}% of the first night", "{percent}% of the first {count} nights"),
            percent=percent,
            count=first_nights,
        )
    return Phrase("{fee} ({share})", fee=fee, share=share)
