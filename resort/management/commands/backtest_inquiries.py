"""`resort backtest_inquiries`"""

from datetime import date
from operator import attrgetter
from typing import Any

import pandas as pd

from inquiries.import_columns import LAYOUTS
from inquiries.scoring.backtest import METHODS, backtest, quality
from inquiries.scoring.features import COLUMNS, requests_frame
from resort.management.backtests import BacktestCommand
from resort.management.table_options import file_options, read_file
from resort_core.refusals import Refusal
from resort_core.tables.layout import Surroundings


class Command(BacktestCommand):
    help = "Trains on an inquiries file up to a day, and scores the requests from then on. Needs no database."
    methods = METHODS

    def handle(self, *args: Any, start: date, **given: Any) -> None:
        methods = self.chosen_methods(given)
        with self.progress() as progress:
            rows = read_file(given["file"], LAYOUTS, file_options(given), Surroundings(), progress).rows
        requests = requests_frame(map(attrgetter(*COLUMNS), rows), "UTC")
        last_request = requests.received_at.max()
        if last_request < pd.Timestamp(start):
            raise Refusal(
                "backtest_after_last_request",
                "--from is after the file's last request, of {day:%Y-%m-%d}.",
                day=last_request.date(),
            )

        def predict(method: str) -> pd.DataFrame:
            with self.progress() as progress:
                progress(f"Training and scoring with {method}", methods.index(method) / len(methods))
                return backtest(requests, method=method, start=pd.Timestamp(start))

        def measure(predictions: pd.DataFrame) -> pd.DataFrame:
            return quality(predictions, requests)

        self.run_methods(methods, predict, measure, out=given["out"], places=3)
