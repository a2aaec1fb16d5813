"""Where a series of invoice numbers stands, and carrying it on from an old system."""

from collections.abc import Sequence
from typing import NamedTuple

from billing.models import BillingSettings, InvoiceCounter
from resort_core.refusals import Refusal, Stale


class LastNumber(NamedTuple):
    """The old system's last number of the year in a series. `field` is where it was entered."""

    series: str
    number: int
    field: str = ""


def next_number(series: str, year: int) -> str:
    counter = _counter(series, year)
    return counter.number(counter.last + 1)


def take_number(series: str, year: int) -> InvoiceCounter:
    """The number is the counter's `last`. It goes back with the transaction, so a failure leaves no gap."""
    counter, _ = InvoiceCounter.objects.select_for_update().get_or_create(series=series, year=year)
    counter.last += 1
    counter.save()
    return counter


def why_not_carry_on(last_numbers: Sequence[LastNumber], year: int) -> list[Refusal]:
    """Every reason, so that a form can show them at once."""
    refusals = []
    first_given: dict[str, int] = {}
    for series, last, field in last_numbers:
        if first_given.setdefault(series, last) != last:
            refusals.append(
                Refusal(
                    "series_with_two_last_numbers",
                    "Invoices and credit notes share one series, so give one number.",
                    field=field,
                )
            )
        counter = _counter(series, year)
        if counter.last > counter.carried_over and last != counter.carried_over:
            # Stale, because the first invoice can be issued between checking the form and saving it.
            refusals.append(
                Stale(
                    "series_in_use",
                    "{number} is issued already, and a series has no gaps. "
                    "To carry on from another number, also enter a new series.",
                    number=counter.number(counter.last),
                    field=field,
                )
            )
    return refusals


def save_numbering(settings: BillingSettings, last_numbers: Sequence[LastNumber], year: int) -> None:
    """Under the lock. Saves the settings, whose series go on from the old system's last numbers."""
    if refusals := why_not_carry_on(last_numbers, year):
        raise refusals[0]
    for series, last, _field in last_numbers:
        counter = _counter(series, year)
        if last != counter.carried_over:
            counter.carried_over = last
            counter.last = last
            counter.save()
    settings.save()


def _counter(series: str, year: int) -> InvoiceCounter:
    stored = InvoiceCounter.objects.filter(series=series, year=year).first()
    return stored or InvoiceCounter(series=series, year=year)
