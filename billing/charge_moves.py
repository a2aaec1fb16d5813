"""Moving and splitting charges between payers."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from decimal import Decimal

from billing.audit_events import LinesMovedAway, LinesSplit, LinesTakenOver, OtherFolio
from billing.correction_lines import (
    Charge,
    Share,
    chosen_lines,
    post_shares,
    take_back,
    value_of,
    with_allowances,
)
from billing.folio_choices import Target, target_folio
from billing.front_desk_limits import check_charge_move_right
from billing.ledger import Ledger, open_ledger
from billing.models import Folio
from resort_core.models import User
from resort_core.money import share_out
from resort_core.refusals import Refusal


def move_lines(*, folio: Folio, line_ids: Collection[int], to: Target, user: User | None) -> Folio:
    with open_ledger(user) as ledger:
        charges = _chosen_charges(folio, line_ids)
        target = target_folio(ledger, to, folio)
        if target == folio:
            raise Refusal("lines_on_folio_already", "The lines are on that folio already.", field="to")
        check_charge_move_right(ledger, folio, target)
        move_charges(ledger, charges, folio, target)
    return target


def move_charges(ledger: Ledger, charges: Sequence[Charge], folio: Folio, target: Folio) -> None:
    if not charges:
        return
    take_back(ledger, charges)
    post_shares(ledger, [Share.whole(charge, target) for charge in charges])
    amount = ledger.money(value_of(charges))
    ledger.log(folio, LinesMovedAway(len(charges), amount, OtherFolio.of(target, seen_from=folio)))
    ledger.log(target, LinesTakenOver(len(charges), amount, OtherFolio.of(folio, seen_from=target)))


def split_lines(
    *, folio: Folio, line_ids: Collection[int], shares: Sequence[tuple[Target, Decimal]], user: User | None
) -> None:
    """In proportion to the shares. The odd cents are shared out over the whole, not line by line."""
    with open_ledger(user) as ledger:
        charges = _chosen_charges(folio, line_ids)
        weights: dict[Folio, Decimal] = defaultdict(Decimal)
        for to, weight in shares:
            if weight > 0:
                weights[target_folio(ledger, to, folio)] += weight
        if len(weights) < 2:
            raise Refusal("split_needs_two_payers", "Give a share to at least two payers.")
        if any(charge.value < 0 for charge in charges):
            raise Refusal("split_of_negative_line", "A negative line cannot be split. Move it whole.")
        take_back(ledger, charges)
        post_shares(ledger, _shares_of(charges, weights, ledger.currency))
        amount = ledger.money(value_of(charges))
        for target in {folio, *weights}:
            ledger.log(target, LinesSplit(amount, OtherFolio.of(folio, seen_from=target), len(weights)))


def _chosen_charges(folio: Folio, line_ids: Collection[int]) -> list[Charge]:
    charges = with_allowances(chosen_lines(folio, line_ids))
    if not charges:
        raise Refusal("discount_without_charge", "A discount goes with its charge. Tick the charge.")
    return charges


def _shares_of(charges: Sequence[Charge], weights: dict[Folio, Decimal], currency: str) -> list[Share]:
    """Each charge is shared by what each payer is still due, so that the odd cents do not pile up on one."""
    proportions = list(weights.values())
    still_due = share_out(value_of(charges), proportions, currency)
    shares = []
    for charge in charges:
        values = share_out(charge.value, still_due, currency)
        still_due = [due - value for due, value in zip(still_due, values, strict=True)]
        allowances = [share_out(-line.amount, proportions, currency) for line in charge.allowances]
        for index, folio in enumerate(weights):
            allowed = [-parts[index] for parts in allowances]
            if amount := values[index] - sum(allowed):
                shares.append(Share(charge, folio, amount, allowed))
    return shares
