"""What a statement says, whatever its format, and how much of it Resort reads at once."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from stdnum import iban

from resort_core.phrases import Phrase
from resort_core.refusals import Refusal

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_FILES = 1000
MAX_ENTRIES = 20_000
MAX_TEXT = 2000
MAX_NAME = 140


@dataclass(frozen=True, kw_only=True)
class StatementEntry:
    """One booked movement. Its fields are those of a `BankTransfer`."""

    account: str = ""
    bank_reference: str = ""
    booked_on: date | None
    value_on: date
    # Below zero for money out.
    amount: Decimal
    currency: str
    batch_total: Decimal | None = None
    payer: str = ""
    iban: str = ""
    text: str = ""
    is_reversal: bool = False

    @property
    def is_outgoing(self) -> bool:
        """Wages and suppliers are none of Resort's business, so these are not even stored."""
        return self.amount < 0 and not self.is_reversal


@dataclass
class StatementFile:
    entries: list[StatementEntry] = field(default_factory=list)
    # The bank has not booked them yet. A later statement has them again.
    pending: int = 0
    # Rows of balances, totals and remarks.
    other_rows: int = 0
    warnings: list[Phrase] = field(default_factory=list)


def check_entry_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(
            "statement_too_long",
            "The statement has more than the limit of {most:,} entries. Export a shorter period.",
            most=MAX_ENTRIES,
        )


def iban_or_nothing(text: str) -> str:
    return str(iban.compact(text)) if iban.is_valid(text, check_country=False) else ""
