"""From what is known of a hotel to the prices and minimum stays that are proposed."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.bounds import Cell, within_bounds
from forecasting.methods.prices.price_settings import PriceSettings
from forecasting.methods.prices.proposals import MinStayProposal, PriceProposal, Reason, Response
from forecasting.methods.prices.sales_record import SalesRecord

HORIZON = 365


@dataclass(frozen=True)
class Recommendations:
    """Arrays have a row for each room type, and a column for each night from tonight on, up to a year."""

    # Only what should change.
    prices: list[PriceProposal]
    min_stays: list[MinStayProposal]
    # [room type, night, k]: what the hotel loses by giving up one more room when k are given up already.
    # In money and net of the room's cost. It rises with k, and is NaN past the last free room.
    ladders: Floats
    # The rooms that would still be booked and kept at the list price, if there were no end of them.
    demand: Floats
    response: Response


def recommend(record: SalesRecord, settings: PriceSettings) -> Recommendations:
    calendar = record.calendar
    ahead = slice(record.today - calendar.first_night, record.today - calendar.first_night + HORIZON)
    free = np.maximum(calendar.free[:, ahead], 0)
    rooms = calendar.rooms[:, ahead]
    price = calendar.price[:, ahead]
    list_price = calendar.list_price[:, ahead]
    demand = (rooms - free) / 2
    prices = []
    for night in range(free.shape[1]):
        cells = {
            row: Cell(Decimal(f"{price[row, night]:.2f}"), Decimal(f"{list_price[row, night]:.2f}"))
            for row in np.flatnonzero(price[:, night] > 0).tolist()
        }
        wanted = {
            row: cell.list_price * Decimal("1.08")
            for row, cell in cells.items()
            if 0 < free[row, night] < demand[row, night]
        }
        for row, new in within_bounds(settings.bounds, record.today + night, cells, wanted).items():
            left = int(free[row, night])
            now = cells[row].price
            gain = float(new - now) * left
            prices.append(
                PriceProposal(
                    record.today + night, row, gain, Reason.FILLING, left, demand[row, night], now, new
                )
            )
    given_up = np.arange(max(free.max(initial=0), 1))
    left_over = free[..., None] - given_up
    value = np.nan_to_num(list_price * record.party_factor[:, None])[..., None]
    ladders = np.where(left_over > 0, value * (left_over <= demand[..., None]), np.nan)
    return Recommendations(prices, [], ladders, demand, Response(settings.loss_percent))
