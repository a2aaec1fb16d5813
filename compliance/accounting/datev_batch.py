"""A month's DATEV batch: its bookings on the hotel's own account numbers."""

from datetime import date, datetime

from compliance.accounting import datev
from compliance.accounting.accounts import rate_of
from compliance.accounting.bookings import AccountBooking
from compliance.accounting.months import Month
from compliance.accounting.numbering import Numbering
from compliance.models.accounting import ChartOfAccounts

_CHART_CODES: dict[str, str] = {ChartOfAccounts.SKR03: "03", ChartOfAccounts.SKR04: "04"}


def batch_name(month: Month) -> str:
    return f"EXTF_Buchungsstapel_{month.slug}.csv"


def datev_batch(
    month: Month, bookings: list[AccountBooking], numbering: Numbering, made_at: datetime
) -> bytes:
    assert numbering.adviser_number and numbering.client_number
    if not numbering.books_gross:
        bookings = [part for booking in bookings for part in booking.net_and_tax()]
    year = month.first.year - (month.first.month < numbering.first_month)
    header = datev.Header(
        made_at=made_at,
        adviser_number=numbering.adviser_number,
        client_number=numbering.client_number,
        fiscal_year_from=date(year, numbering.first_month, 1),
        account_length=numbering.account_length,
        first=month.first,
        last=month.last,
        label=f"Hotel {month.first:%m/%Y}",
        chart=_CHART_CODES.get(numbering.chart, ""),
    )
    rows = (_row(booking, numbering) for booking in bookings)
    # Between two accounts that share a number, nothing moves.
    return datev.batch(header, [row for row in rows if row.account != row.contra_account or row.tax_key])


def _row(booking: AccountBooking, numbering: Numbering) -> datev.Row:
    number, tax_key = numbering.numbers[booking.credit]
    if numbering.books_gross and rate_of(booking.credit) and not booking.percent:
        # A rounding difference bears no tax. An account that has no key of its own is an automatic one.
        tax_key = "" if tax_key else datev.NO_AUTOMATIC_TAX
    return datev.Row(
        amount=booking.amount,
        account=numbering.number(booking.debit),
        contra_account=number,
        tax_key=tax_key,
        day=booking.day,
        reference=booking.reference,
        text=booking.text,
        due_on=booking.due_on,
    )
