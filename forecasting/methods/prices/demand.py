"""The demand that is still to come, by room type, arrival and length of stay."""

from dataclasses import dataclass, replace

import numpy as np

from forecasting.methods.booking_history import Flags, Floats
from forecasting.methods.prices.booked_stays import LENGTHS
from forecasting.methods.prices.sales_record import SalesRecord

# The published forecast and the recommender's own estimate count alike. A manager's override counts alone.
_TRUST_IN_FORECAST = 0.5
# A forecast of this share of the rooms says that the house will be full, and not by how much.
_FULL = 0.9


@dataclass(frozen=True)
class Demand:
    """From tonight on, at the list prices, if there were no end of rooms."""

    # At [room type, arrival, length]: the stays that would be booked and not cancelled.
    stays: Floats
    # At [room type, night]: the rooms that cancellations will give back.
    returning: Floats
    # Likewise, all the rooms that such a night is asked for in a usual year. Zero where none has been seen.
    usual: Floats
    # By night, the share of its bookings that is usually made by now.
    progress: Floats


def by_night(stays: Floats) -> Floats:
    """From [room type, arrival, length] to the rooms that they take at [room type, night]."""
    nights = stays.shape[1]
    rooms = np.zeros((len(stays), nights))
    staying = stays[..., ::-1].cumsum(axis=2)[..., ::-1]
    for later in range(min(int(LENGTHS[-1]), nights)):
        rooms[:, later:] += staying[:, : nights - later, int(np.searchsorted(LENGTHS, later + 1))]
    return rooms


def by_stay(nightly: Floats | Flags) -> Floats:
    """From [room type, night] to each stay's sum at [room type, arrival, length]."""
    nights = nightly.shape[1]
    running = np.insert(nightly.cumsum(axis=1, dtype=float), 0, 0, axis=1)
    return np.asarray(
        running[:, np.minimum(np.arange(nights)[:, None] + LENGTHS, nights)] - running[:, :-1, None]
    )


def following_forecast(demand: Demand, record: SalesRecord) -> Demand:
    """Scaled so that each night comes near to the published forecast, and to an override."""
    nights = demand.returning.shape[1]
    forecast = for_nights(record.forecast, nights)
    if np.isnan(forecast).all():
        return demand
    ahead = record.ahead(nights)
    rooms = record.calendar.rooms[:, ahead].sum(axis=0)
    free = record.calendar.free[:, ahead] + demand.returning
    own = by_night(demand.stays)
    own_sales = np.minimum(own, free.clip(0)).sum(axis=0)
    pickup = (forecast - rooms + free.sum(axis=0)).clip(0)
    ratio = np.nan_to_num((pickup + 1) / (own_sales + 1), nan=1)
    ratio = np.where(forecast >= _FULL * rooms, np.maximum(ratio, 1), ratio)
    is_overridden = for_nights(record.is_overridden.astype(float), nights) == 1
    wanted = own.sum(axis=0) * ratio**_TRUST_IN_FORECAST
    at_least = np.where(forecast >= _FULL * rooms, own.sum(axis=0), 0)
    wanted = np.where(is_overridden & ~np.isnan(forecast), np.maximum(pickup, at_least), wanted)
    stays = demand.stays
    lengths = by_stay(np.ones((1, nights)))
    # A stay serves several nights, so the nights are fitted in turns.
    for _ in range(8):
        short_by = np.log((wanted + 0.01) / (by_night(stays).sum(axis=0) + 0.01))
        stays = stays * np.exp(by_stay(short_by[None]) / lengths)
    return replace(demand, stays=stays)


def for_nights(values: Floats, nights: int) -> Floats:
    """Cut, or filled up with NaN."""
    return np.append(values, np.full(nights, np.nan))[:nights]
