"""The single guests. All is settled before any price is, so every policy meets the same people."""

from dataclasses import dataclass

import numpy as np

from benchmarks.prices.market.demand import Demand, share_who_cancel, steepness
from benchmarks.prices.market.hotel import LONGEST_LEAD, REFERENCE, Flags, Floats, Integers, stay_totals

NEVER = 10**7
# Of those who find no room. They saw no price, so they leave it whether or not they would have paid.
LEAVE_A_TRACE = 0.3


@dataclass(frozen=True)
class Guests:
    """In the order in which they ask."""

    asked_on: Integers
    room_type: Integers
    arrival: Integers
    nights: Integers
    # Both for the whole stay.
    reference: Floats
    pays_up_to: Floats
    # Should they book: a later day, up to that of arrival, or `NEVER`.
    cancels_on: Integers
    leaves_trace: Flags


def draw_guests(demand: Demand, elasticity: float, random: np.random.Generator) -> Guests:
    counts = random.poisson(demand.requests)
    cells = random.permutation(np.arange(counts.size).repeat(counts.ravel()))
    _, arrival, length = np.unravel_index(cells, counts.shape)
    scale = demand.lead_scale[arrival, length]
    # The inverse of `share_asked_within`.
    days = -scale * np.log1p(random.random(len(cells)) * np.expm1(-(LONGEST_LEAD + 1) / scale))
    order = np.argsort(arrival - days.astype(np.int64), kind="stable")

    room_type, arrival, length = np.unravel_index(cells[order], counts.shape)
    lead = days[order].astype(np.int64)
    reference = stay_totals(REFERENCE, room_type, arrival, length + 1)
    cancels = random.random(len(cells)) < share_who_cancel(lead)
    # The inverse of `share_of_cancellations_by`.
    days_held = np.ceil(lead * np.sqrt(1 - random.random(len(cells)))).astype(np.int64)
    return Guests(
        asked_on=arrival - lead,
        room_type=room_type,
        arrival=arrival,
        nights=length + 1,
        reference=reference,
        pays_up_to=reference * (1 + random.logistic(size=len(cells)) / steepness(elasticity)),
        cancels_on=np.where(cancels, arrival - lead + days_held, NEVER),
        leaves_trace=random.random(len(cells)) < LEAVE_A_TRACE,
    )
