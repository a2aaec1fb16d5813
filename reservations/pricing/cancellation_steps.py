"""The steps in which a cancellation fee rises as the arrival nears."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from reservations.models import CancellationPolicy
from resort_core.refusals import Refusal

MAX_STEPS = 4


class Step(NamedTuple):
    # It holds up to and including the day that is so many days before arrival. None: to the end.
    until_days: int | None
    percent: Decimal


def steps_from(
    free_days: int | None, between: Sequence[Sequence[int | str]], fee_percent: Decimal | str
) -> list[Step]:
    """All of them, from the free time to the full fee. `between` is as policies and terms store it."""
    free = [] if free_days is None else [Step(free_days, Decimal(0))]
    lower = [Step(int(days), Decimal(percent)) for days, percent in between]
    return [*free, *lower, Step(None, Decimal(fee_percent))]


def steps_of(policy: CancellationPolicy) -> list[Step]:
    return steps_from(policy.free_days, policy.steps, policy.fee_percent)


def check_steps(policy: CancellationPolicy) -> None:
    for earlier, later in pairwise(steps_of(policy)):
        if later.until_days is not None and later.until_days >= (earlier.until_days or 0):
            raise Refusal(
                "cancellation_steps_out_of_order",
                "Each step must end nearer to the arrival than the one before it, "
                "but {later} days follows {earlier} days.",
                earlier=earlier.until_days,
                later=later.until_days,
            )
        if later.percent < earlier.percent:
            raise Refusal(
                "cancellation_fee_falls",
                "The fee cannot fall as the arrival nears, but {later}% follows {earlier}%.",
                earlier=earlier.percent,
                later=later.percent,
            )
