"""Small simulated hotels for the recommender, without a database."""

from dataclasses import fields, replace
from datetime import date

import numpy as np

from forecasting.methods.prices.sales_record import (
    NOT_RELEASED,
    Calendar,
    CellChanges,
    SalesRecord,
    Stays,
    TurnedAway,
)

TODAY = date(2027, 6, 1).toordinal()
ROOMS = (12, 8)
PRICES = (100.0, 112.0)
AHEAD = 40


def _empty(kind):
    return kind(*(np.zeros(0, bool if each.name.startswith("is_") else int) for each in fields(kind)))


def _extended(table, **columns):
    columns = dict(zip(columns, np.broadcast_arrays(*map(np.atleast_1d, columns.values())), strict=True))
    return replace(table, **{name: np.append(getattr(table, name), new) for name, new in columns.items()})


def hotel(load=0.6, past=400, seed=0, lengths=(1, 2, 3), closed=()):
    """`load` is the room nights that are wanted for each room. Those who find no room leave no trace."""
    random = np.random.default_rng(seed)
    first = TODAY - past
    rooms = np.outer(ROOMS, ~np.isin(np.arange(first, TODAY + AHEAD), closed))
    counts = random.poisson(rooms * load / np.mean(lengths))
    room_type, arrival = np.unravel_index(np.arange(counts.size).repeat(counts.ravel()), counts.shape)
    nights = random.choice(lengths, len(arrival))
    booked_on = first + arrival - random.exponential(25, len(arrival)).astype(int)
    free = rooms.copy()
    sold = []
    for stay in np.argsort(booked_on, kind="stable"):
        left = free[room_type[stay], arrival[stay] : arrival[stay] + nights[stay]]
        if booked_on[stay] < TODAY and left.min() > 0:
            left -= 1
            sold.append(stay)
    price = np.where(rooms > 0, np.array(PRICES)[:, None], np.nan)
    ones = np.ones_like(rooms)
    stays = Stays(
        arrival=first + arrival[sold],
        nights=nights[sold],
        room_type=room_type[sold],
        booked_on=booked_on[sold],
        released_on=np.full(len(sold), NOT_RELEASED),
        is_contracted=np.zeros(len(sold), bool),
    )
    return SalesRecord(
        today=TODAY,
        calendar=Calendar(first, rooms, free, price, price, ones, ones),
        stays=stays,
        turned_away=_empty(TurnedAway),
        price_changes=_empty(CellChanges),
        min_stay_changes=_empty(CellChanges),
        party_factor=np.ones(len(ROOMS)),
        forecast=np.zeros(0),
        is_overridden=np.zeros(0, bool),
        keep=np.zeros(0),
    )


def with_calendar(record, **tables):
    return replace(record, calendar=replace(record.calendar, **tables))


def free_on(record, night, room_type=0):
    return int(record.calendar.free[room_type, night - record.calendar.first_night])


def book(record, night, rooms, room_type=0, on=TODAY - 1, is_contracted=False):
    """Stays of one night."""
    free = record.calendar.free.copy()
    free[room_type, night - record.calendar.first_night] -= rooms
    stays = _extended(
        record.stays,
        arrival=np.full(rooms, night),
        nights=1,
        room_type=room_type,
        booked_on=on,
        released_on=NOT_RELEASED,
        is_contracted=is_contracted,
    )
    return replace(with_calendar(record, free=free), stays=stays)


def accept(record, found):
    for cells, log, proposals in (
        ("price", "price_changes", found.prices),
        ("min_stay", "min_stay_changes", found.min_stays),
    ):
        values = getattr(record.calendar, cells).copy()
        changes = getattr(record, log)
        for each in proposals:
            cell = (each.room_type, each.night - record.calendar.first_night)
            after = float(getattr(each, cells))
            changes = _extended(
                changes,
                made_on=record.today,
                night=each.night,
                room_type=each.room_type,
                before=values[cell],
                after=after,
                is_recommended=True,
            )
            values[cell] = after
        record = replace(with_calendar(record, **{cells: values}), **{log: changes})
    return record


def price_on(record, found, night, room_type=0):
    """The price that is recommended, or else the one that stays."""
    now = record.calendar.price[room_type, night - record.calendar.first_night]
    return next((float(p.price) for p in found.prices if (p.night, p.room_type) == (night, room_type)), now)
