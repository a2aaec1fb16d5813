"""`resort backtest_occupancy`"""

from argparse import ArgumentParser
from datetime import date, timedelta
from typing import Any

import pandas as pd

from forecasting.forecast_input import nights_of_rows
from forecasting.methods.backtest import backtest, errors, rooms_sold
from forecasting.methods.backtest_methods import METHODS
from forecasting.methods.booking_history import HORIZON
from reservations.imports.other_systems import LAYOUTS
from reservations.inventory.rooms import MAX_ROOMS
from resort.management.backtests import BacktestCommand
from resort.management.base import country_code, iso_date, whole_number
from resort.management.table_options import file_options, read_file
from resort_core.refusals import Refusal
from resort_core.tables.layout import Surroundings


class Command(BacktestCommand):
    help = (
        "Forecasts from past days of a reservations file, and prints the errors in rooms. Needs no database."
    )
    methods = METHODS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--to", dest="end", type=iso_date, metavar="DATE", help="default: the last arrival"
        )
        parser.add_argument("--rooms", type=whole_number(1, MAX_ROOMS), required=True)
        parser.add_argument("--country", type=country_code, help="the property's, for its holidays")
        parser.add_argument("--every", type=whole_number(1, 365), default=7, help="days between origins (7)")
        parser.add_argument("--horizon", type=whole_number(1, HORIZON), default=90, help="nights ahead (90)")

    def handle(self, *args: Any, start: date, end: date | None, every: int, **given: Any) -> None:
        methods = self.chosen_methods(given)
        with self.progress() as progress:
            rows = read_file(given["file"], LAYOUTS, file_options(given), Surroundings(), progress).rows
        last_arrival = max(row.arrival for row in rows)
        if start >= last_arrival:
            raise Refusal(
                "backtest_after_last_arrival",
                "--from must be before the file's last arrival, {day:%Y-%m-%d}.",
                day=last_arrival,
            )
        if end and end < start:
            raise Refusal("backtest_ends_before_start", "--to is before --from.")
        last_origin = end or last_arrival - timedelta(1)
        days = (last_origin - start).days
        origins = [start + timedelta(day) for day in range(0, days + 1, every)]
        nights = nights_of_rows(rows)
        most_sold = rooms_sold(nights).max()
        if most_sold > given["rooms"]:
            self.stderr.write(
                f"The file sells up to {most_sold} rooms a night, and no forecast exceeds --rooms."
            )
        hotel = {"horizon": given["horizon"], "rooms": given["rooms"], "country": given["country"] or ""}

        def predict(method: str) -> pd.DataFrame:
            frames = []
            with self.progress() as progress:
                for frame in backtest(nights, method=method, origins=origins, **hotel):
                    frames.append(frame)
                    progress(f"Forecasting with {method}", len(frames) / len(origins))
            return pd.concat(frames)

        def measure(predictions: pd.DataFrame) -> pd.DataFrame:
            return errors(predictions, nights, last_arrival)

        self.run_methods(methods, predict, measure, out=given["out"], places=2)
