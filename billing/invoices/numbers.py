"""Where a series of invoice numbers stands, and carrying it on from an old system."""

from billing.models import InvoiceCounter
from resort_core.refusals import Stale


def next_number(series: str, year: int) -> str:
    counter = _counter(series, year)
    return counter.number(counter.last + 1)


def take_number(series: str, year: int) -> InvoiceCounter:
    """The number is the counter's `last`. It goes back with the transaction, so a failure leaves no gap."""
    counter, _ = InvoiceCounter.objects.select_for_update().get_or_create(series=series, year=year)
    counter.last += 1
    counter.save()
    return counter


def check_carrying_on(series: str, year: int, last: int) -> None:
    counter = _counter(series, year)
    if counter.last > counter.carried_over and last != counter.carried_over:
        # Stale, because the first invoice can be issued between checking the form and saving it.
        raise Stale(
            "series_in_use",
            "{number} is issued already, and a series has no gaps. "
            "To carry on from another number, also enter a new series.",
            number=counter.number(counter.last),
        )


def carry_on_numbers(series: str, year: int, last: int) -> None:
    """Under the lock. `last` is the old system's last number of that year."""
    check_carrying_on(series, year, last)
    counter = _counter(series, year)
    if last != counter.carried_over:
        counter.carried_over = last
        counter.last = last
        counter.save()


def _counter(series: str, year: int) -> InvoiceCounter:
    stored = InvoiceCounter.objects.filter(series=series, year=year).first()
    return stored or InvoiceCounter(series=series, year=year)
