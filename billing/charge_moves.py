"""Moving and splitting charges between payers."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from billing.corrections import Charge, Share, carry_on, chosen_lines, take_back, with_allowances
from billing.folios import folio_for, is_over
from billing.ledger import Ledger, open_ledger
from billing.models import Folio
from reservations.models import Company, Guest
from reservations.pricing.quote import ZERO
from resort_core.models import User
from resort_core.money import share_out
from resort_core.refusals import Refusal
from resort_core.roles import Right
from resort_core.text import plural

# A folio, or somebody who is to have one on this bill.
Target = Folio | Company | Guest


def folio_of(ledger: Ledger, target: Target, beside: Folio) -> Folio:
    return target if isinstance(target, Folio) else folio_for(ledger, beside.owner, target)


def move_lines(*, folio: Folio, line_ids: Collection[int], to: Target, user: User | None) -> Folio:
    with open_ledger(user) as ledger:
        charges = _chosen_charges(folio, line_ids)
        target = folio_of(ledger, to, folio)
        if target == folio:
            raise Refusal("The lines are on that folio already.", field="to")
        if target.owner != folio.owner and is_over(target):
            ledger.require(Right.GIVE_REFUNDS, "Moving charges to a stay that is over")
        move(ledger, charges, folio, target)
    return target


def move(ledger: Ledger, charges: Sequence[Charge], folio: Folio, target: Folio) -> None:
    if not charges:
        return
    take_back(ledger, charges)
    carry_on(ledger, [Share.whole(charge, target) for charge in charges])
    what = f"{plural(len(charges), 'line')}, {ledger.money(sum((c.value for c in charges), ZERO))}"
    ledger.log(folio, f"moved {what}, to {place_of(target, folio)}")
    ledger.log(target, f"took over {what}, from {place_of(folio, target)}")


def split_lines(
    *, folio: Folio, line_ids: Collection[int], shares: Sequence[tuple[Target, Decimal]], user: User | None
) -> None:
    """In proportion to the shares. The odd cents are shared out over the whole, not line by line."""
    with open_ledger(user) as ledger:
        charges = _chosen_charges(folio, line_ids)
        weights: dict[Folio, Decimal] = {}
        for to, weight in shares:
            if weight > 0:
                target = folio_of(ledger, to, folio)
                weights[target] = weights.get(target, ZERO) + weight
        if len(weights) < 2:
            raise Refusal("Give a share to at least two payers.")
        if any(charge.value < 0 for charge in charges):
            raise Refusal("A negative line cannot be split. Move it whole.")
        take_back(ledger, charges)
        carry_on(ledger, _shares_of(charges, weights, ledger.currency))
        amount = ledger.money(sum((charge.value for charge in charges), ZERO))
        for target in {folio, *weights}:
            ledger.log(target, f"{amount} from {place_of(folio, target)} split {len(weights)} ways")


def place_of(folio: Folio, seen_from: Folio) -> str:
    if folio.is_account:
        return "the company's credit"
    is_same_bill = (folio.reservation_id, folio.block_id) == (seen_from.reservation_id, seen_from.block_id)
    elsewhere = f" of {folio.reservation}" if folio.reservation_id and not is_same_bill else ""
    return f"{str(folio).lower()}{elsewhere}"


def _chosen_charges(folio: Folio, line_ids: Collection[int]) -> list[Charge]:
    if charges := with_allowances(chosen_lines(folio, line_ids)):
        return charges
    raise Refusal("A discount goes with its charge. Tick the charge.")


def _shares_of(charges: Sequence[Charge], weights: dict[Folio, Decimal], currency: str) -> list[Share]:
    whole = sum((charge.value for charge in charges), ZERO)
    still_due = share_out(whole, list(weights.values()), currency)
    shares = []
    for charge in charges:
        values = share_out(charge.value, still_due, currency)
        still_due = [due - value for due, value in zip(still_due, values, strict=True)]
        allowances = [share_out(-line.amount, list(weights.values()), currency) for line in charge.allowances]
        for index, folio in enumerate(weights):
            allowed = [-parts[index] for parts in allowances]
            if amount := values[index] - sum(allowed):
                shares.append(Share(charge, folio, amount, allowed))
    return shares
