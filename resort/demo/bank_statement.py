"""A simulated bank statement, with booked, waiting and ignored transfers of invented payers."""

from datetime import timedelta
from decimal import Decimal

from billing.bank.decisions import ignore_transfer
from billing.bank.entries import StatementEntry, StatementFile
from billing.bank.matching import match_transfers
from billing.bank.statement_import import import_entries
from billing.deposits import unpaid_deposits
from billing.models.bank import BankTransfer
from billing.receivables import receivables
from reservations.models import Reservation
from resort_core.duties import Duty
from resort_core.models import Property, User

_CARD_PROCESSOR = "Example Card Services (simulated)"


def import_simulated_statement(user: User) -> None:
    """After the bills and the deposits that it pays."""
    hotel = Property.current()
    if not hotel.has(Duty.BANK):
        return
    transfers = [
        *_deposits(hotel),
        *_invoices(hotel),
        (_CARD_PROCESSOR, "Card takings, terminal 1", Decimal("2318.40")),
        (_CARD_PROCESSOR, "Card takings, terminal 2", Decimal("1176.15")),
        ("Example Payer (simulated)", "Holiday", Decimal("287.50")),
    ]
    entries = []
    for place, (payer, text, amount) in enumerate(transfers):
        day = hotel.business_date - timedelta(1 + place % 4)
        entries.append(
            StatementEntry(
                booked_on=day, value_on=day, amount=amount, currency=hotel.currency, payer=payer, text=text
            )
        )
    import_entries(files=[StatementFile(entries)], user=user)
    takings = BankTransfer.objects.filter(payer=_CARD_PROCESSOR).earliest("value_on")
    ignore_transfer(transfer=takings, user=user, always=True)
    match_transfers(user=user)


def _deposits(hotel: Property) -> list[tuple[str, str, Decimal]]:
    """Three name their reservation, and two do not."""
    texts = ("Deposit {}", "Anzahlung Buchung {}", "caparra prenotazione {}", "Our holiday", "Anzahlung")
    by_reservation = {
        row.owner: row.unpaid
        for row in reversed(unpaid_deposits(hotel))
        if isinstance(row.owner, Reservation) and row.owner.guest
    }
    return [
        (reservation.title.upper(), text.format(reservation.reference), amount)
        for text, (reservation, amount) in zip(texts, by_reservation.items(), strict=False)
    ]


def _invoices(hotel: Property) -> list[tuple[str, str, Decimal]]:
    """The newest debt is paid in full, and the one before it less the payer's bank charges."""
    newest = reversed(receivables(hotel.business_date))
    return [
        (row.invoice.buyer, f"Invoice {row.invoice.number}", row.amount - short)
        for short, row in zip((0, 12), newest, strict=False)
        if row.amount > short
    ]
