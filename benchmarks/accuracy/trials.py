"""Runs one hotel's backtest, by the code of `resort backtest_occupancy`."""

from typing import NamedTuple

import pandas as pd

from benchmarks.accuracy.panel import Trial
from benchmarks.accuracy.shown_figures import figure_errors, sold_figures
from forecasting.forecast_input import nights_of_rows
from forecasting.methods.backtest import past_forecasts, with_outcomes
from forecasting.methods.baselines import LastYearPickup, RecentPickup
from reservations.imports.other_systems import LAYOUTS
from resort.management.table_options import read_file
from resort_core.tables.layout import Surroundings
from resort_core.tables.options import Options
from resort_core.workers.progress import no_progress

# The parts that have a trial to themselves: their baseline, and the first lead that counts.
OWN_ORIGINS = {"long": (LastYearPickup, 91), "first_year": (RecentPickup, 1)}


class Result(NamedTuple):
    trial: Trial
    # In the layout of the command's `--out`.
    predictions: pd.DataFrame
    # A row for each `part`, origin and night: its `lead` and `error`. Rooms have `inside`, as in
    # `with_outcomes`. Every part but "rooms" has the error of its `baseline`.
    errors: pd.DataFrame


def run(trial: Trial, method: str) -> Result:
    rows = read_file(trial.path, LAYOUTS, Options(), Surroundings(), no_progress).rows
    last_arrival = max(row.arrival for row in rows)
    nights = nights_of_rows(rows)
    sold = sold_figures(nights)
    predictions = []
    errors = []
    forecasts = past_forecasts(
        nights,
        method=method,
        origins=trial.origins,
        horizon=trial.horizon,
        rooms=trial.rooms,
        country=trial.country,
    )
    for made in forecasts:
        predictions.append(made.rows())
        rooms = with_outcomes(predictions[-1], nights, last_arrival)
        errors.append(rooms.assign(part="rooms"))
        if (part := trial.parts[0]) in OWN_ORIGINS:
            baseline_method, first_lead = OWN_ORIGINS[part]
            pickup = baseline_method(made.history).forecast(made.history, trial.horizon)
            baseline = with_outcomes(made._replace(forecast=pickup).rows(), nights, last_arrival).error
            errors.append(rooms.assign(part=part, baseline=baseline)[rooms.lead >= first_lead])
        elif set(trial.parts) != {"rooms"}:
            figures = figure_errors(made, sold)
            errors.append(figures[figures.night <= pd.Timestamp(last_arrival)])
    table = pd.concat(errors, ignore_index=True)
    return Result(trial, pd.concat(predictions), table[table.part.isin(trial.parts)])
