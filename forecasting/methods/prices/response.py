"""How bookings respond to price: an exponential curve, and what real changes of price say about its slope.

Prices rise when demand is high, so two comparisons err in opposite ways. Against a usual year, a night that
became dearer still books well, and guests seem not to mind. Against its own earlier bookings, the run of luck
that led to the rise ends, and they seem to mind a lot. The assumption moves only if both agree.
"""

import math

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.booked_stays import Span
from forecasting.methods.prices.demand_level import level_of
from forecasting.methods.prices.price_settings import LEAST_LOSS_PERCENT, MOST_LOSS_PERCENT
from forecasting.methods.prices.proposals import Response
from forecasting.methods.prices.sales_record import SalesRecord

_FEWEST_CHANGES = 30
# An estimate is taken at this many standard errors nearer to the assumption.
_DOUBT = 2
# Guests come in parties, and in waves.
_DISPERSION = 1.5
# The evidence may halve or double the assumption, and no more.
_FURTHEST = 2


def elasticity_of(response: Response) -> float:
    """At a price above the list price by the share s, exp(-elasticity * s) of the bookings are left."""
    return -10 * math.log(1 - response.loss_percent / 100)


def learnt_response(
    record: SalesRecord, span: Span, assumed: Response, surcharges: Floats, weights: Floats, seen: Floats
) -> Response:
    """The tables are at [arrival, room type, length, lead]. `weights` is the exposure as assumed."""
    changes = record.price_changes
    is_real = (changes.before > 0) & (changes.after > 0) & (changes.before != changes.after)
    real_changes = int((is_real & span.has(changes.night) & (changes.made_on < record.today)).sum())
    if real_changes < _FEWEST_CHANGES:
        return assumed
    elasticity = elasticity_of(assumed)
    # These are at [arrival, room type, lead].
    exposure = weights.sum(axis=2, dtype=float)
    surcharge = np.einsum("atnl,atnl->atl", weights, surcharges) / (exposure + 1e-12)
    booked = seen.sum(axis=2) * (exposure > 0)
    level = level_of(span.days, booked.sum(axis=(1, 2)), exposure.sum(axis=(1, 2)))

    usual = exposure * (level.usual * level.known)[:, None, None]
    opening = np.take_along_axis(
        surcharge, exposure.shape[2] - 1 - (exposure > 0)[..., ::-1].argmax(2)[..., None], 2
    )
    against_usual = _misfit(booked * level.known[:, None, None], usual, surcharge - opening, [(0, 1)])
    against_itself = _misfit(booked, exposure, surcharge, [(2,), (0, 1), (2,), (0, 1), (2,)])
    at_least = min(misfit - _DOUBT * error for misfit, error in (against_usual, against_itself))
    at_most = max(misfit + _DOUBT * error for misfit, error in (against_usual, against_itself))
    if at_least <= 0 <= at_most:
        return assumed
    learnt = np.clip(
        elasticity + (at_least if at_least > 0 else at_most), elasticity / _FURTHEST, elasticity * _FURTHEST
    )
    loss_percent = np.clip(100 * (1 - math.exp(-learnt / 10)), LEAST_LOSS_PERCENT, MOST_LOSS_PERCENT)
    return Response(round(float(loss_percent), 1), is_learnt=True, changes=real_changes)


def _misfit(
    booked: Floats, expected: Floats, surcharge: Floats, apart: list[tuple[int, ...]]
) -> tuple[float, float]:
    """By how much the elasticity should rise, and the standard error: one step of a Poisson regression.

    Whatever is the same along the axes in `apart` is fitted, and so is no evidence.
    """
    for axes in apart:
        expected = expected * booked.sum(axes, keepdims=True) / (expected.sum(axes, keepdims=True) + 1e-12)
    for axes in apart:
        mean = (expected * surcharge).sum(axes, keepdims=True) / (expected.sum(axes, keepdims=True) + 1e-12)
        surcharge = surcharge - mean
    information = float((expected * surcharge**2).sum()) + 1e-9
    misfit = -float((surcharge * (booked - expected)).sum()) / information
    return misfit, math.sqrt(_DISPERSION / information)
