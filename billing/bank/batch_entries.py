"""A table shows a batch as one sum, where camt lists its transfers. The money counts once."""

from collections import defaultdict

from billing.bank.overlaps import is_same_day
from billing.bank.settlement import settle
from billing.models.bank import BankTransfer, TransferCause, TransferState


def without_known_batches(new: list[BankTransfer], unpaired: list[BankTransfer]) -> list[BankTransfer]:
    """Under the lock. `unpaired` are the stored transfers of those days that the file does not have."""
    sums = defaultdict(list)
    parts = defaultdict(list)
    for old in unpaired:
        if old.batch_total:
            parts[old.batch_total].append(old)
        elif _may_be_sum(old):
            sums[old.amount].append(old)
    kept = []
    for each in new:
        if each.batch_total:
            whole = next((old for old in sums[each.batch_total] if is_same_day(each, old)), None)
            if whole:
                _itemise(whole, each)
        elif _may_be_sum(each) and any(is_same_day(each, old) for old in parts[each.amount]):
            continue
        kept.append(each)
    return kept


def _may_be_sum(transfer: BankTransfer) -> bool:
    """A sum of several payers has no IBAN, and only camt has a reference."""
    return not (transfer.iban or transfer.bank_reference)


def _itemise(whole: BankTransfer, part: BankTransfer) -> None:
    if whole.state == TransferState.WAITING:
        settle(whole, TransferState.IGNORED, user=None, cause=TransferCause.ITEMISED)
    elif whole.state != TransferState.IGNORED:
        part.earlier = whole
        part.cause = TransferCause.MAYBE_REPEATED
