"""Adding or changing a payer, and moving what is posted to them."""

from collections import defaultdict
from collections.abc import Collection

from billing.advances.shares import held_on
from billing.audit_events import PayerChanged, RoutingChanged
from billing.charge_moves import move_charges
from billing.correction_lines import with_allowances
from billing.folios import Owner, add_folio, folio_for, set_payer, standing_lines, uninvoiced_lines
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Part
from billing.payment_allocation import unapplied_payments
from billing.payment_moves import move_money
from billing.routing import PART_OF, Routing, set_parts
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
            ledger.log(folio, RoutingChanged([Part(part) for part in folio.parts]))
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
                "present_payer_owes_invoice",
                "{owed} is on an invoice to the present payer. It must be paid, or that invoice credited.",
                owed=ledger.money(folio.receivable),
            )
        target = folio_for(ledger, folio.owner, company)
        take_over(ledger, folio, target)
    return target


def take_over(ledger: Ledger, folio: Folio, target: Folio) -> None:
    """The target gets the charges that are on no invoice, and the money that has settled none."""
    for payment, amount in unapplied_payments(folio, ledger.currency, with_advances=True):
        move_money(ledger, payment, amount, target)
    if charges := with_allowances(uninvoiced_lines(folio)):
        move_charges(ledger, charges, folio, target)


def _change_payer(ledger: Ledger, folio: Folio, payer: Company | Guest | None) -> None:
    folio.refresh_from_db()
    before = folio.payer
    set_payer(folio, payer)
    if folio.payer != before:
        if held_on(folio.pk):
            raise Refusal(
                "payer_has_deposit_invoice",
                "This folio has a deposit invoice to its payer. Add another payer, and move the payment "
                "there. That credits the deposit invoice.",
            )
        if folio.invoices.exists():
            raise Refusal(
                "payer_has_invoice",
                "This folio has an invoice to its payer. Add another payer, and move the lines.",
            )
        ledger.log(folio, PayerChanged())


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
        source = before.folio_of(line)
        target = now.folio_of(line)
        if line.folio_id == source.pk and target.pk != source.pk:
            moves[source, target].append(line)
    for (source, target), moved in moves.items():
        move_charges(ledger, with_allowances(moved), source, target)
