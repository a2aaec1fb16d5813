"""Cancelling a group: its block, and all its rooms that have not arrived.

Hundreds of rooms would hold the lock too long, so they go in short transactions. What is left after an
interruption shows on the block's page, where it can be finished.
"""

from collections.abc import Mapping
from decimal import Decimal

from billing.ledger import open_ledger
from reservations.groups.blocks import pickups_of, set_block_cancelled
from reservations.lock_turns import in_turns, stay_batches
from reservations.models import Block, Stay
from reservations.pricing.quote import ZERO
from reservations.reservation_edits import locked_for_sales
from reservations.sales.cancellation import cancellation_fees
from resort.workflows.cancellation import release_with_fees, tell_of_release
from resort_core.models import Property, User
from resort_core.money import Money
from resort_core.phrases import Phrase, Plural

BATCH_STAYS = 20


def group_fees(block: Block, hotel: Property) -> dict[Stay, Decimal]:
    """For each room that has not arrived."""
    expected = pickups_of(block).filter(status__in=Stay.EXPECTED).order_by("arrival", "id")
    return cancellation_fees(list(expected.select_related("guest", "reservation__guest")), hotel)


def cancellation_consequences(block: Block, fees: Mapping[Stay, Decimal], hotel: Property) -> list[Phrase]:
    consequences = [Phrase("The block holds no more rooms, and its price ends.")]
    if fees:
        consequences.append(_rooms_cancelled(len(fees), Money(sum(fees.values(), ZERO), hotel.currency)))
    if in_house := pickups_of(block).filter(status=Stay.Status.IN_HOUSE).count():
        staying = Phrase(
            Plural(
                "{count:,} room is in the house, and not cancelled.",
                "{count:,} rooms are in the house, and not cancelled.",
            ),
            count=in_house,
        )
        consequences.append(staying)
    return consequences


def _rooms_cancelled(count: int, fees: Money) -> Phrase:
    if not fees.amount:
        return Phrase(
            Plural(
                "{count:,} room is cancelled, free of charge.",
                "{count:,} rooms are cancelled, free of charge.",
            ),
            count=count,
        )
    return Phrase(
        Plural(
            "{count:,} room is cancelled, for fees of {fees} in all.",
            "{count:,} rooms are cancelled, for fees of {fees} in all.",
        ),
        count=count,
        fees=fees,
    )


def cancel_group(
    *, block: Block, fees: Mapping[Stay, Decimal], user: User | None, reason: str = "", waive: str = ""
) -> Decimal:
    """The block, and the rooms in `fees` at just those fees. Returns what was charged."""
    with locked_for_sales() as hotel:
        set_block_cancelled(hotel, block, reason=reason, user=user)
    shown_fees = {stay.pk: fee for stay, fee in fees.items()}
    charged = ZERO
    for ids in in_turns(stay_batches(Stay.objects.filter(pk__in=shown_fees), BATCH_STAYS)):
        shown = sum((shown_fees[pk] for pk in ids), ZERO)
        with open_ledger(user) as ledger, locked_for_sales():
            stays = list(Stay.objects.filter(pk__in=ids).select_related("reservation").order_by("id"))
            charged += release_with_fees(ledger, stays, reason=reason, waive=waive, expected_fee=shown)
            tell_of_release(ledger, stays)
    return charged
