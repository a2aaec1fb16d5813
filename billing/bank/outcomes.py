"""Saying what an import or a check has done."""

from collections.abc import Sequence

from billing.bank.match_rules import Parts
from billing.bank.matching import MatchingRun
from billing.bank.statement_import import ImportReport
from resort_core.money import format_money
from resort_core.text import plural

_MOST_LISTED = 8


def statement_in_words(report: ImportReport) -> str:
    counts = (
        (report.known, "transfer imported before", "transfers imported before"),
        (report.outgoing, "outgoing payment", ""),
        (
            report.pending,
            "entry that the bank has not booked yet",
            "entries that the bank has not booked yet",
        ),
        (report.other_rows, "row of balances or remarks", "rows of balances or remarks"),
    )
    left_out = ", ".join(plural(count, one, many) for count, one, many in counts if count)
    found = f"The statement has {plural(report.new, 'new transfer') if report.new else 'no new transfer'}."
    return f"{found} Left out: {left_out}." if left_out else found


def run_in_words(run: MatchingRun, currency: str) -> str:
    """Empty if it did nothing."""
    sentences = []
    if run.booked:
        sentences.append(
            f"Booked {plural(len(run.booked), 'transfer')}: {parts_in_words(run.booked, currency)}."
        )
    if run.linked:
        sentences.append(f"Linked {plural(run.linked, 'transfer')} to what was typed in already.")
    if run.ignored:
        sentences.append(f"Ignored {plural(run.ignored, 'transfer')} of payers who are no guests.")
    return " ".join(sentences)


def parts_in_words(booked: Sequence[Parts], currency: str) -> str:
    each = [f"{format_money(amount, currency)} on {due}" for parts in booked for due, amount in parts.items()]
    more = len(each) - _MOST_LISTED
    return ", ".join(each[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
