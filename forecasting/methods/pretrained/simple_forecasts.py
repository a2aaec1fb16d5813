"""Inputs from simple ways to forecast, each fitted to the hotel's own past at that lead."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from forecasting.methods.booking_history import YEAR, Floats
from forecasting.methods.pretrained.nights_at_lead import Columns, NightsAtLead
from forecasting.methods.pretrained.running_means import RunningMeans

_RIDGE = 0.3
# Of `HotelCurves.marks`: the two eves of a holiday, Easter, Christmas and school holidays.
_MARKS = [0, 1, 4, 6, 8]


class SimpleForecasts:
    def __init__(self, view: NightsAtLead) -> None:
        self._view = view
        self._weekday = view.hotel.calendar.weekday[view.night]
        curves = RunningMeans([view.pickup, view.firm], view.has_curve)
        # For every night, the pickup and the books of nights like it.
        same_weekday = view.last_same_weekday
        self._weekly = curves.over(same_weekday - 35, same_weekday, view.day, 7).of
        self._lately = curves.over(view.day - 13, view.day, view.day).of
        known, last_year = curves.over(view.night - YEAR - 7, view.night - YEAR + 7, view.day, 7)
        self._last_year = np.where(known > 0, last_year, self._weekly)
        known, same_feast = curves.over(view.like_last_year, view.like_last_year, view.day)
        self._same_feast = np.where(known > 0, same_feast, self._last_year)
        self._weights = _weights_of_past_nights(view)

    def rules_of_thumb(self) -> Columns:
        """How far off each has been, lately and in the last year."""
        view = self._view
        like_nights = (self._weekly, self._lately, self._last_year, self._same_feast)
        rules = [view.firm + pickup for pickup, _ in like_nights]
        rules += [pickup + firm for pickup, firm in (self._weekly, self._last_year, self._same_feast)]
        errors = view.sold - np.clip(rules, 0, view.capacity)
        record = RunningMeans([*np.abs(errors)], view.has_curve & (view.day >= view.first_curve + 7))
        _, means = record.lately(view.origin, 21, 84, YEAR)
        return Columns([*(5 * np.concatenate(means))])

    def regressions(self) -> tuple[Columns, Floats]:
        """Of pickup on the books, the calendar and like nights. Also the mean of their forecasts."""
        view = self._view
        rooms = view.hotel.rooms
        weekly, _ = self._weekly
        lately, _ = self._lately
        last_year, last_years_books = self._last_year
        same_feast, _ = self._same_feast
        in_rooms = [
            view.firm,
            view.week - view.firm,
            (last_year - weekly) / 2,
            (same_feast - last_year) / 2,
            (last_years_books - view.firm) / 2,
            view.month - view.week,
            view.pace,
            weekly / 2,
            lately / 2,
            np.maximum(view.firm, 0) ** 2 / rooms / 2,
        ]
        # The smaller a column is, the harder the ridge holds its slope back.
        table = np.column_stack(
            [
                3 * np.transpose(in_rooms) / rooms,
                np.full(len(view.night), 3),
                0.5 * np.eye(7)[self._weekday],
                0.2 * view.hotel.marks[view.night][:, _MARKS],
                view.pickup / rooms,
            ]
        ).astype(np.float32)
        causes = table[:, :-1]
        width = causes.shape[1]
        products = np.einsum("ni,nj->nij", table, causes).reshape(len(table), -1)
        recent, lasting, seasonal = (self._weights @ products).reshape(3, -1, width + 1, width)
        sums = np.array([recent + 0.03 * lasting, lasting, seasonal + 0.03 * lasting], dtype=float)
        slopes = np.linalg.solve(sums[:, :, :-1] + _RIDGE * np.eye(width), sums[:, :, -1, :, None])[..., 0]
        pickups = rooms * (slopes * causes[view.asked]).sum(axis=2)
        telling_slopes = np.concatenate(np.moveaxis(slopes[..., :5], 2, 0))
        forecast = (view.firm[view.asked] + pickups.mean(axis=0)).clip(0, view.capacity[view.asked])
        return Columns([*(2 * pickups)], [*(3 * telling_slopes)]), forecast

    def nights_with_like_books(self) -> Columns:
        view = self._view
        asked = view.asked
        night, week = np.sqrt(np.maximum([view.firm, view.week], 0), dtype=np.float32)
        distance = (night[asked, None] - night) ** 2 + 0.7 * (week[asked, None] - week) ** 2
        nearness = 1 / (1 + distance / (0.006 * view.scale[:, None]).astype(np.float32))
        same_weekday = (0.15 + 0.85 * np.eye(7, dtype=np.float32))[:, self._weekday]
        likeness = nearness * nearness * nearness * same_weekday[self._weekday[asked]]
        values = np.array([np.ones_like(view.sold), view.pickup, view.pickup**2, view.sold], dtype=np.float32)
        weight, *sums = np.moveaxis((self._weights * likeness) @ values.T, 2, 0)
        pickup, square, sold = np.array(sums) / (weight + 1e-6)
        rooms = [
            *(2 * pickup),
            *(4 * np.sqrt(np.maximum(square - pickup**2, 0))),
            *(2 * (sold - view.firm[asked]) * (weight > 1e-5)),
        ]
        return Columns(rooms, [*(np.log(weight + 0.01) / 3)])


def _weights_of_past_nights(view: NightsAtLead) -> Floats:
    """Asked nights by all nights, thrice: for the last weeks, the last years, and that time of the year."""
    count = len(view.night)
    days_earlier = np.arange(count - 1, -count, -1)
    age = np.maximum(days_earlier - view.lead, 0)
    out_of_season = (days_earlier + YEAR // 2) % YEAR - YEAR // 2
    by_distance = np.exp([-age / 70, -age / 500, -age / 500 - (out_of_season / 45) ** 2])
    by_distance *= days_earlier >= view.lead
    windows = sliding_window_view(by_distance.astype(np.float32), count, axis=1)
    return np.asarray(windows[:, count - 1 - view.asked] * view.has_curve)
