from datetime import date
from typing import Any

import pandas as pd

from inquiries.import_layout import LAYOUTS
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
        requests = requests_frame((tuple(getattr(row, name) for name in COLUMNS) for row in rows), "UTC")
        if requests.received_at.max() < pd.Timestamp(start):
            raise Refusal(
                f"--from is after the file's last request, of {requests.received_at.max():%Y-%m-%d}."
            )

        def predict(method: str) -> pd.DataFrame:
            with self.progress() as progress:
                progress(f"Training and scoring with {method}", methods.index(method) / len(methods))
                return backtest(requests, method=method, start=pd.Timestamp(start))

        self.run_methods(methods, predict, lambda p: quality(p, requests), out=given["out"], places=3)
