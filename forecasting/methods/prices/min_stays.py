"""Minimum stays, where a short stay pays less than its nights are worth to longer ones."""

import numpy as np

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.prices.booked_stays import LENGTHS
from forecasting.methods.prices.demand import by_night, by_stay
from forecasting.methods.prices.proposals import MinStayProposal, Reason
from forecasting.methods.prices.sale import Sale
from forecasting.methods.prices.sales_record import NO_ARRIVAL

# A longer minimum stay must gain this share of a night's price. One that gains anything at all is kept.
_WORTH_A_RULE = 0.15


def propose_min_stays(sale: Sale, worth: Floats, prices: Floats, longest: Integers) -> list[MinStayProposal]:
    """`worth` is the least that a room must bring on each night, its cost included."""
    calendar = sale.record.calendar
    now = calendar.min_stay[:, sale.columns]
    by_person = calendar.list_min_stay[:, sale.columns]
    loss = sale.stays_at(prices) * by_stay(worth - prices)
    # At [room type, arrival, n], what a minimum stay of n + 1 nights gains.
    gain = np.insert(loss.cumsum(axis=2), 0, 0, axis=2)
    best = np.maximum((gain * (np.arange(gain.shape[2]) < longest[..., None])).argmax(axis=2) + 1, by_person)

    def gain_of(min_stay: Integers) -> Floats:
        return np.take_along_axis(gain, np.searchsorted(LENGTHS, min_stay)[..., None], axis=2)[..., 0]

    gained = gain_of(best) - gain_of(now)
    free = calendar.free[:, sale.columns]
    should_change = np.where(best > now, (gained > _WORTH_A_RULE * prices) & (free > 0), best < now)
    should_change &= sale.is_on_sale & (now < NO_ARRIVAL)
    demand = by_night(sale.demand.stays)
    return [
        MinStayProposal(
            night=sale.record.today + cell[1],
            room_type=cell[0],
            gain=max(float(gained[cell]), 0),
            reason=Reason.BLOCKS_LONGER_STAYS if best[cell] > now[cell] else Reason.ROOM_FOR_SHORT_STAYS,
            free=max(int(free[cell]), 0),
            demand=float(demand[cell]),
            min_stay_now=int(now[cell]),
            min_stay=int(best[cell]),
        )
        for cell in map(tuple, np.argwhere(should_change).tolist())
    ]
