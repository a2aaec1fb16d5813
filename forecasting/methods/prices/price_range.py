"""The floors and ceilings that the optimiser plans with. `bounds` has the last word on each price."""

import numpy as np

from forecasting.methods.booking_history import Flags, Floats
from forecasting.methods.prices.bounds import Bounds
from forecasting.methods.prices.demand import for_nights
from forecasting.methods.prices.sale import Sale

# Until this share of a night's bookings is usually in, its books say little, and waiting costs little.
_PROGRESS_FOR_A_RISE = 0.15
_PROGRESS_FOR_A_CUT = 0.25


def may_rise(sale: Sale) -> Flags:
    """Also where as large a share of the rooms is taken, however early."""
    calendar = sale.record.calendar
    taken = 1 - calendar.free[:, sale.columns] / calendar.rooms[:, sale.columns].clip(1)
    return np.asarray(np.maximum(_progress(sale), taken) >= _PROGRESS_FOR_A_RISE)


def price_range(sale: Sale, bounds: Bounds) -> tuple[Floats, Floats]:
    floor = sale.list_price * float(bounds.floor_percent) / 100
    ceiling = sale.list_price * float(bounds.ceiling_percent) / 100
    for row, factor in enumerate(sale.record.party_factor):
        floor[row] = np.maximum(floor[row], float(bounds.floor_amounts.get(row, 0)) * factor)
        ceiling[row] = np.minimum(ceiling[row], float(bounds.ceiling_amounts.get(row, np.inf)) * factor)
    may_fall = _progress(sale) >= _PROGRESS_FOR_A_CUT
    floor = np.where(may_fall, np.minimum(floor, sale.list_price), sale.list_price)
    ceiling = np.where(may_rise(sale), np.maximum(ceiling, sale.list_price), sale.list_price)
    is_locked = np.isin(sale.record.today + np.arange(floor.shape[1]), list(bounds.locked_nights))
    return np.where(is_locked, sale.price, floor), np.where(is_locked, sale.price, ceiling)


def _progress(sale: Sale) -> Floats:
    """A manager who overrides a night knows more of it than its books do."""
    progress = sale.demand.progress
    return np.where(for_nights(sale.record.is_overridden.astype(float), len(progress)) == 1, 1, progress)
