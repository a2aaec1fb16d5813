"""An accepted price rests for a week, unless the books move. Otherwise each run would take another step."""

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.booked_stays import each_night
from forecasting.methods.prices.sale import Sale
from forecasting.methods.prices.sales_record import NOT_RELEASED

REST_DAYS = 7


def with_rest(sale: Sale, wanted: Floats) -> Floats:
    """A resting price may rise only if its night's books have grown since, and fall if they have shrunk."""
    record = sale.record
    nights = wanted.shape[1]
    changes = record.price_changes
    accepted_on = np.full(wanted.shape, NOT_RELEASED)
    is_recent = changes.made_on > record.today - REST_DAYS
    for index in np.flatnonzero(
        is_recent & (changes.night >= record.today) & (changes.night < record.today + nights)
    ):
        cell = (changes.room_type[index], changes.night[index] - record.today)
        accepted_on[cell] = changes.made_on[index] if changes.is_recommended[index] else NOT_RELEASED

    stays = record.stays
    stay, later = each_night(stays.nights * (stays.arrival + stays.nights > record.today))
    night = stays.arrival[stay] + later - record.today
    used = (night >= 0) & (night < nights)
    stay = stay[used]
    cells = (stays.room_type[stay], night[used])
    was_released = (stays.released_on[stay] > accepted_on[cells]) & (stays.released_on[stay] != NOT_RELEASED)
    pickup = np.zeros(wanted.shape)
    np.add.at(pickup, cells, 1.0 * (stays.booked_on[stay] > accepted_on[cells]) - was_released)
    may_move = (accepted_on == NOT_RELEASED) | ((wanted - sale.price) * pickup > 0)
    return np.where(may_move, wanted, sale.price)
