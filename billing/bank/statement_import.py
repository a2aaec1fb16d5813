"""Importing a bank statement: each transfer is stored once, and the clear ones are booked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q
from django.utils import timezone

from billing.bank.batch_entries import without_known_batches
from billing.bank.entries import StatementEntry, StatementFile
from billing.bank.matching import MatchingRun, match_transfers
from billing.bank.overlaps import overlap_of
from billing.bank.reversals import find_reversed
from billing.bank.statement_files import read_statements
from billing.models.bank import BankStatement, BankTransfer, TransferCause
from reservations.lock import locked_hotel
from resort_core.bulk_writes import update_rows
from resort_core.card_numbers import without_card_numbers
from resort_core.models import Property, User
from resort_core.phrases import Phrase
from resort_core.tables.options import Options


@dataclass
class ImportReport:
    new: int = 0
    known: int = 0
    outgoing: int = 0
    pending: int = 0
    other_rows: int = 0
    warnings: list[Phrase] = field(default_factory=list)
    run: MatchingRun = field(default_factory=MatchingRun)


def import_statement(*, data: bytes, user: User | None, options: Options | None = None) -> ImportReport:
    """A file that is refused changes nothing."""
    options = options or Options()
    files = read_statements(data, options, Property.current().currency)
    return import_entries(files=files, user=user, options=options)


def import_entries(
    *, files: Sequence[StatementFile], user: User | None, options: Options | None = None
) -> ImportReport:
    report = ImportReport()
    incoming = []
    for file in files:
        report.outgoing += sum(entry.is_outgoing for entry in file.entries)
        report.pending += file.pending
        report.other_rows += file.other_rows
        report.warnings += file.warnings
        incoming.append([_unsaved(entry) for entry in file.entries if entry.amount and not entry.is_outgoing])
    days = [entry.booked_on or entry.value_on for file in files for entry in file.entries]
    if days:
        with locked_hotel():
            statement = BankStatement.objects.create(
                first_day=min(days),
                last_day=max(days),
                options={"encoding": options.encoding, "columns": options.columns} if options else {},
                imported_at=timezone.now(),
                user=user,
            )
            for transfers in filter(None, incoming):
                added = _store(transfers, statement)
                report.new += added
                report.known += len(transfers) - added
    report.run = match_transfers(user=user)
    return report


def _unsaved(entry: StatementEntry) -> BankTransfer:
    """Masked already, so that it compares with what is stored."""
    values = vars(entry) | {name: without_card_numbers(getattr(entry, name)) for name in ("payer", "text")}
    cause = TransferCause.REVERSAL if values.pop("is_reversal") else TransferCause.UNCHECKED
    return BankTransfer(cause=cause, **values)


def _store(incoming: list[BankTransfer], statement: BankStatement) -> int:
    """Returns how many were new."""
    days = {day for each in incoming for day in (each.credited_on, each.value_on)}
    span = (min(days), max(days))
    of_those_days = BankTransfer.objects.filter(Q(value_on__range=span) | Q(booked_on__range=span))
    stored = list(of_those_days.order_by("id"))
    overlap = overlap_of(incoming, stored)
    _complete(overlap.known)
    paired = {old.pk for _, old in overlap.known}
    for new, twin in overlap.new:
        new.statement = statement
        if twin and new.cause == TransferCause.UNCHECKED:
            new.earlier = twin
            new.cause = TransferCause.MAYBE_REPEATED
    unpaired = [old for old in stored if old.pk not in paired]
    added = without_known_batches([new for new, _ in overlap.new], unpaired)
    BankTransfer.objects.bulk_create(added, batch_size=500)
    for reversal in added:
        if reversal.amount < 0:
            find_reversed(reversal)
    return len(added)


def _complete(known: list[tuple[BankTransfer, BankTransfer]]) -> None:
    """What a table lacked and camt has tells this transfer from a later one that looks the same."""
    rows = [
        (old.account or new.account, old.bank_reference or new.bank_reference, old.pk)
        for new, old in known
        if (new.account and not old.account) or (new.bank_reference and not old.bank_reference)
    ]
    if rows:
        update_rows(BankTransfer, ["account", "bank_reference"], rows)
