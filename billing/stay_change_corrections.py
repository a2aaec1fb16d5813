"""How posted lines follow a changed stay: taken back, or repriced with splits and discounts in proportion."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from billing.correction_lines import Charge, Share, post_shares, take_back, with_allowances
from billing.folios import standing_lines
from billing.ledger import Ledger
from billing.models import Line, Posting
from resort_core.bulk_writes import batches
from resort_core.money import share_out
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right


def withdraw(
    ledger: Ledger, postings: Sequence[Posting], *, may_credit: bool = False
) -> dict[int | None, list[Charge]]:
    """Wherever their lines have been moved to. Returns those by posting."""
    taken = defaultdict(list)
    for batch in batches(postings, 900):
        charges = with_allowances(standing_lines().filter(posting__in=batch))
        if not may_credit and not ledger.may(Right.GIVE_REFUNDS):
            _refuse_invoiced(charges)
        take_back(ledger, charges)
        Posting.objects.filter(pk__in=[posting.pk for posting in batch]).update(is_withdrawn=True)
        for charge in charges:
            taken[charge.line.posting_id].append(charge)
    return taken


def post_at_new_price(ledger: Ledger, new: Line, old: Posting, charges: list[Charge]) -> None:
    """At its new price, with each payer's share, discounts and waivers in the same proportion."""
    assert new.posting is not None
    new.posting.save()
    old_amounts = [charge.line.amount for charge in charges]
    waived = old.amount - sum(old_amounts)
    *new_amounts, _ = share_out(new.amount, [*old_amounts, waived], ledger.currency)
    shares = []
    for charge, amount in zip(charges, new_amounts, strict=True):
        old_allowances = [-line.amount for line in charge.allowances]
        *allowed, _ = share_out(amount, [*old_allowances, charge.value], ledger.currency)
        shares.append(Share(charge, charge.line.folio, amount, [-part for part in allowed]))
    changes = {name: getattr(new, name) for name in ("text", "room_type_id", "tax_percent", "tax_included")}
    post_shares(ledger, shares, new, posting_id=new.posting.pk, **changes)


def _refuse_invoiced(charges: Iterable[Charge]) -> None:
    for charge in charges:
        if invoice := charge.line.invoice:
            raise Refusal(
                "change_needs_credit_note_right",
                "This takes back a charge on {number}. A credit note needs a manager or a bookkeeper.",
                number=invoice.number,
            )
