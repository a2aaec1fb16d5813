"""Inputs from past nights at the same lead: the last weeks, the same weekday, a year and two years ago."""

import numpy as np

from forecasting.methods.booking_history import YEAR, Floats, Integers
from forecasting.methods.pretrained.nights_at_lead import Columns, NightsAtLead
from forecasting.methods.pretrained.running_means import Means, RunningMeans

# The first and the last night of a run.
Runs = list[tuple[Integers, Integers]]


def like_nights(view: NightsAtLead) -> Columns:
    origin = view.origin
    last_year = view.asked - YEAR
    year_before = last_year - YEAR
    same_feast = view.like_last_year[view.asked]
    same_weekday = view.last_same_weekday[view.asked]

    def around(night: Integers, days: int) -> tuple[Integers, Integers]:
        return night - days, night + days

    def up_to(night: Integers, days: int) -> tuple[Integers, Integers]:
        return night - days, night

    # Long runs hold enough nights to tell how they vary, too.
    long_runs = [*(up_to(origin, days) for days in (27, 90, YEAR - 1)), around(last_year, 14)]
    long_runs += [around(year_before, 14), up_to(origin - YEAR, 27)]
    long_weekly_runs = [up_to(same_weekday, 7 * weeks) for weeks in (3, 12, 51)] + [around(last_year, 14)]
    short_runs = [up_to(origin, days) for days in (0, 2, 6, 13)]
    short_runs += [around(night, 0) for night in (last_year - 1, last_year, last_year + 1, year_before)]
    short_runs += [around(same_feast, 0), around(same_feast, 1), around(last_year, 3), around(year_before, 3)]
    short_runs += [up_to(origin - YEAR, 6), up_to(origin - YEAR, 90), up_to(origin - 2 * YEAR, 55)]
    short_weekly_runs = [up_to(same_weekday, 0), up_to(same_weekday, 7), up_to(same_weekday - YEAR, 21)]
    short_weekly_runs += [around(year_before, 14)]

    def means(table: RunningMeans, daily: Runs, weekly: Runs) -> Means:
        parts = []
        for runs, step in ((daily, 1), (weekly, 7)):
            first, last = np.swapaxes(runs, 0, 1)
            parts.append(table.over(first, last, origin, step))
        known, values = zip(*parts, strict=True)
        return Means(np.concatenate(known), np.concatenate(values, axis=1))

    sales = RunningMeans([view.sold, view.sold == 0], view.is_usual)
    curves = RunningMeans([view.pickup, view.firm, view.week], view.has_curve)
    every_run = (long_runs + short_runs, long_weekly_runs + short_weekly_runs)
    columns = _levels(view, means(sales, *every_run), means(curves, *every_run))

    products = [view.pickup**2, view.firm**2, view.pickup * view.firm]
    moments = RunningMeans([view.pickup, view.firm, view.pace, *products], view.has_curve)
    spreads = _spreads(view, means(moments, long_runs, long_weekly_runs))
    # Empty nights tell where a closed season begins and ends.
    edges = [around(last_year, 3), up_to(last_year, 14), up_to(last_year + 14, 14)]
    known, (_, empty) = means(sales, long_runs + edges, long_weekly_runs[:1])
    return Columns(columns.rooms + spreads.rooms, [*columns.plain, *spreads.plain, *known[:5], *empty])


def _levels(view: NightsAtLead, sales: Means, curves: Means) -> Columns:
    """What those nights sold and picked up, and how this night's books compare with theirs."""
    firm = view.firm[view.asked]
    pickup, their_firm, their_week = curves.of
    is_known = curves.known > 0
    rooms = [*(2 * (sales.of[0] - firm) * (sales.known > 0)), *(2 * pickup)]
    plain = [
        *curves.known,
        *(view.log_ratio(firm, their_firm) * is_known),
        *(view.log_ratio(view.week[view.asked], their_week) * is_known),
    ]
    return Columns(rooms, plain)


def _spreads(view: NightsAtLead, moments: Means) -> Columns:
    """How much their pickup varied, and whether fuller books brought more of it or less."""
    pickup, firm, pace, pickup_squared, firm_squared, product = moments.of
    firm_variance = np.maximum(firm_squared - firm**2, 0)

    def still_open(books: Floats) -> Floats:
        return np.asarray(np.maximum(view.scale - books, 0) + view.few)

    rooms = [
        *(4 * np.sqrt(np.maximum(pickup_squared - pickup**2, 0))),
        *(3 * np.sqrt(firm_variance)),
        *(4 * (view.pace[view.asked] - pace) * (moments.known > 0)),
        # The pickup if the same share of the open rooms sold.
        *(2 * pickup / still_open(firm) * still_open(view.firm[view.asked])),
    ]
    slope = (product - pickup * firm) / (firm_variance + view.few**2 / 2)
    return Columns(rooms, [*slope])
