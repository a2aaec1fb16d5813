"""Which of a file's transfers an earlier statement has brought already, perhaps in another format.

Each stored transfer answers for one transfer of the file at most. So two that are truly alike both count.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from billing.bank.payer_names import words_of
from billing.models.bank import BankTransfer
from resort_core.personal_data import ERASED
from resort_core.text import keyword

# Transfers of one day and amount are each compared with each. Past this many pairs a person decides.
_MOST_PAIRS = 50_000


class Sameness(IntEnum):
    DIFFERENT = 0
    # Nothing but the day and the amount speaks for it, and nothing against it.
    POSSIBLE = 1
    ERASED = 2
    SAME_SENDER = 3
    SAME_TEXT = 4


class Overlap(NamedTuple):
    # Each a transfer of the file, and the stored one that it is.
    known: list[tuple[BankTransfer, BankTransfer]]
    # Each with a stored transfer that it may repeat.
    new: list[tuple[BankTransfer, BankTransfer | None]]


def overlap_of(incoming: Sequence[BankTransfer], stored: Iterable[BankTransfer]) -> Overlap:
    """The incoming ones are not saved, and keep their order."""
    by_amount = defaultdict(list)
    for old in stored:
        for day in _days(old):
            by_amount[day, old.amount, old.currency].append(old)
    pairs: dict[int, BankTransfer] = {}
    doubts: dict[int, BankTransfer] = {}
    taken: set[int] = set()
    for (days, amount, currency), places in _grouped(incoming).items():
        found = {old.pk: old for day in days for old in by_amount[day, amount, currency]}
        alike = [
            old for old in found.values() if old.pk not in taken and is_same_day(incoming[places[0]], old)
        ]
        rest = _pair_identical({place: incoming[place] for place in places}, alike, pairs, taken)
        _pair_similar(rest, [old for old in alike if old.pk not in taken], pairs, taken, doubts)
    return Overlap(
        known=[(incoming[place], old) for place, old in pairs.items()],
        new=[(each, doubts.get(place)) for place, each in enumerate(incoming) if place not in pairs],
    )


def is_same_day(one: BankTransfer, other: BankTransfer) -> bool:
    if one.booked_on and other.booked_on:
        return one.booked_on == other.booked_on
    return one.value_on == other.value_on


def sameness(new: BankTransfer, old: BankTransfer) -> Sameness:
    """By their words and their senders."""
    if _differ(new.account, old.account) or _differ(new.iban, old.iban):
        return Sameness.DIFFERENT
    ours = _wording(new.payer, new.text)
    theirs = _wording(old.payer, old.text)
    if ERASED in old.payer + old.text:
        return Sameness.ERASED
    has_same_iban = bool(new.iban and old.iban)
    if ours.payer and theirs.payer and not (has_same_iban or ours.payer & theirs.payer):
        return Sameness.DIFFERENT
    has_same_name = set() < ours.payer <= theirs.words or set() < theirs.payer <= ours.words
    is_same_sender = has_same_iban or has_same_name
    shorter, longer = sorted((ours.text, theirs.text), key=len)
    # "B1001" is in "B10012", and names another bill.
    numbers_agree = ours.numbers <= theirs.numbers or theirs.numbers <= ours.numbers
    is_in_other = shorter == longer or (shorter in longer and (numbers_agree or len(shorter) > 20))
    if shorter and is_in_other and (is_same_sender or not (ours.payer and theirs.payer)):
        return Sameness.SAME_TEXT
    return Sameness.SAME_SENDER if is_same_sender and numbers_agree else Sameness.POSSIBLE


def _days(transfer: BankTransfer) -> frozenset[date]:
    return frozenset({transfer.credited_on, transfer.value_on})


def _grouped(incoming: Sequence[BankTransfer]) -> dict[tuple[tuple[date, date], Decimal, str], list[int]]:
    groups = defaultdict(list)
    for place, each in enumerate(incoming):
        groups[(each.credited_on, each.value_on), each.amount, each.currency].append(place)
    return groups


def _pair_identical(
    incoming: dict[int, BankTransfer],
    alike: list[BankTransfer],
    pairs: dict[int, BankTransfer],
    taken: set[int],
) -> dict[int, BankTransfer]:
    """Quickly, as when a file comes again. Returns the others."""
    by_content = defaultdict(list)
    for old in reversed(alike):
        by_content[_content(old)].append(old)
    for place, new in incoming.items():
        if twins := by_content[_content(new)]:
            pairs[place] = twins.pop()
            taken.add(pairs[place].pk)
    return {place: new for place, new in incoming.items() if place not in pairs}


def _pair_similar(
    incoming: dict[int, BankTransfer],
    alike: list[BankTransfer],
    pairs: dict[int, BankTransfer],
    taken: set[int],
    doubts: dict[int, BankTransfer],
) -> None:
    """The surest pairs first."""
    if len(incoming) * len(alike) > _MOST_PAIRS:
        doubts.update(dict.fromkeys(incoming, alike[0]))
        return
    ranked = []
    for place, new in incoming.items():
        for old in alike:
            if not _differ(new.bank_reference, old.bank_reference):
                ranked.append((sameness(new, old), place, old))
    for how_sure, place, old in sorted(ranked, key=lambda each: -each[0]):
        if how_sure == Sameness.DIFFERENT or place in pairs or old.pk in taken:
            continue
        if how_sure > Sameness.POSSIBLE or incoming[place].bank_reference == old.bank_reference != "":
            pairs[place] = old
            taken.add(old.pk)
        else:
            doubts.setdefault(place, old)


def _content(transfer: BankTransfer) -> tuple[str, ...]:
    return transfer.account, transfer.bank_reference, transfer.payer, transfer.iban, transfer.text


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one != other)


class _Wording(NamedTuple):
    payer: set[str]
    words: set[str]
    text: str
    numbers: set[str]


def _wording(payer: str, text: str) -> _Wording:
    names = set(words_of(payer))
    return _Wording(names, names | set(words_of(text)), keyword(text), set(re.findall(r"\d+", text)))
