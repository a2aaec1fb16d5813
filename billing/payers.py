"""Deciding who pays what."""

from collections import defaultdict
from collections.abc import Collection

from billing.charge_moves import move
from billing.corrections import with_allowances
from billing.folios import (
    PART_OF,
    Owner,
    Routing,
    add_folio,
    folio_for,
    open_charges,
    set_parts,
    set_payer,
    standing_lines,
)
from billing.ledger import Ledger, open_ledger
from billing.models import Folio
from billing.payments import shift_money
from billing.settlement import unapplied
from reservations.models import Company, Guest, Reservation
from resort_core.models import User
from resort_core.refusals import Refusal


def arrange_folio(
    *,
    owner: Owner,
    folio: Folio | None,
    payer: Company | Guest | None,
    parts: Collection[str],
    user: User | None,
    move_posted: bool = True,
) -> Folio:
    """Opens or changes a folio. With `move_posted`, charges that are on no invoice follow the new routing."""
    with open_ledger(user) as ledger:
        if folio is None:
            folio = add_folio(ledger, owner, payer)
        else:
            _change_payer(ledger, folio, payer)
        if changed := set(parts) ^ set(folio.parts):
            before = Routing(_reservations(owner))
            set_parts(folio, parts)
            ledger.log(folio, f"routed here: {folio.part_names or 'nothing'}")
            if move_posted:
                _follow_routing(ledger, owner, before, changed)
    return folio


def move_to_company(*, folio: Folio, company: Company, user: User | None) -> Folio:
    """The company takes over what is on no invoice yet, with whatever was paid towards it."""
    with open_ledger(user) as ledger:
        folio.refresh_from_db()
        if folio.company == company:
            return folio
        if folio.receivable:
            raise Refusal(
                f"{ledger.money(folio.receivable)} is on an invoice to the present payer. "
                "It must be paid, or that invoice credited."
            )
        target = folio_for(ledger, folio.owner, company)
        for payment, amount in unapplied(folio, ledger.currency):
            shift_money(ledger, payment, amount, target)
        move(ledger, with_allowances(open_charges(folio)), folio, target)
    return target


def _change_payer(ledger: Ledger, folio: Folio, payer: Company | Guest | None) -> None:
    folio.refresh_from_db()
    before = folio.payer
    set_payer(folio, payer)
    if folio.payer != before:
        if folio.invoices.exists():
            raise Refusal("This folio has an invoice to its payer. Add another payer, and move the lines.")
        ledger.log(folio, "the payer changed")


def _reservations(owner: Owner) -> list[Reservation]:
    return [owner] if isinstance(owner, Reservation) else list(Reservation.objects.filter(block=owner))


def _follow_routing(ledger: Ledger, owner: Owner, before: Routing, parts: Collection[str]) -> None:
    """A line that staff have put somewhere else by hand stays there."""
    reservations = _reservations(owner)
    items = [item for item, part in PART_OF.items() if part in parts]
    now = Routing(reservations)
    lines = standing_lines().filter(
        stay__reservation__in=reservations, invoice=None, reduces=None, item__in=items
    )
    moves = defaultdict(list)
    for line in lines.select_related("stay"):
        key = line.stay.reservation_id if line.stay else 0, PART_OF[line.item]
        if line.folio_id == before.folio(*key).pk != now.folio(*key).pk:
            moves[before.folio(*key), now.folio(*key)].append(line)
    for (source, target), moved in moves.items():
        move(ledger, with_allowances(moved), source, target)
