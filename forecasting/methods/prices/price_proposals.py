"""From the prices that are wanted to those that may be proposed, with their gains and reasons."""

from decimal import Decimal

import numpy as np

from forecasting.methods.prices.bounds import Bounds, Cell, within_bounds
from forecasting.methods.prices.demand import by_night
from forecasting.methods.prices.gains import gains, worth_a_change
from forecasting.methods.prices.night_prices import NightPrices
from forecasting.methods.prices.proposals import PriceProposal, Reason
from forecasting.methods.prices.resting_prices import with_rest
from forecasting.methods.prices.sale import Sale


def propose_prices(sale: Sale, bounds: Bounds, nights: NightPrices) -> list[PriceProposal]:
    record = sale.record
    factor = record.party_factor[:, None]
    price = record.calendar.price[:, sale.columns]
    list_price = record.calendar.list_price[:, sale.columns]
    aim = with_rest(sale, worth_a_change(sale, nights)) / factor
    # Rounding may carry a price out of the dead band, so half of that is looked at too.
    may_move = sale.is_on_sale & (np.abs(aim / price - 1) > max(float(bounds.dead_band_percent) / 200, 1e-9))

    changes: list[tuple[int, int, Cell, Decimal]] = []
    new = sale.price.copy()
    for night in np.flatnonzero(may_move.any(axis=0)).tolist():
        cells = {
            row: Cell(_amount(now), _amount(listed))
            for row, (now, listed) in enumerate(
                zip(price[:, night].tolist(), list_price[:, night].tolist(), strict=True)
            )
            if now > 0 and listed > 0
        }
        aims = {row: _amount(aim[row, night]) for row in cells if may_move[row, night]}
        for row, amount in within_bounds(bounds, record.today + night, cells, aims).items():
            changes.append((row, night, cells[row], amount))
            new[row, night] = float(amount) * record.party_factor[row]

    gain = gains(sale, nights, new)
    free = record.calendar.free[:, sale.columns]
    demand = by_night(sale.demand.stays)
    return [
        PriceProposal(
            night=record.today + night,
            room_type=row,
            gain=float(gain[row, night]),
            reason=_reason(cell, amount),
            free=max(int(free[row, night]), 0),
            demand=float(demand[row, night]),
            price_now=cell.price,
            price=amount,
        )
        for row, night, cell, amount in changes
    ]


def _amount(price: float) -> Decimal:
    return Decimal(f"{price:.2f}")


def _reason(cell: Cell, new: Decimal) -> Reason:
    if new > max(cell.price, cell.list_price):
        return Reason.FILLING
    if new < min(cell.price, cell.list_price):
        return Reason.SLOW
    return Reason.BACK_TO_LIST
