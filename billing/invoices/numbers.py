"""Where a series of invoice numbers stands, and carrying it on from an old system."""

from billing.models import InvoiceCounter
from resort_core.refusals import Refusal


def next_number(series: str, year: int) -> str:
    counter = _counter(series, year)
    return counter.number(counter.last + 1)


def check_carrying_on(series: str, year: int, last: int) -> None:
    counter = _counter(series, year)
    if counter.last > counter.carried_over and last != counter.carried_over:
        raise Refusal(
            f"{counter.number(counter.last)} is issued already, and a series has no gaps. "
            "To carry on from another number, also enter a new series."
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
