"""`resort backtest_series`"""

from argparse import Action, ArgumentParser
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed

from forecasting.methods.series.method_names import NAMES
from forecasting.series.file_reader import read_series
from forecasting.series.gap_question import GAPS
from forecasting.series.studies import MAX_HORIZON
from resort.management.backtests import BacktestCommand
from resort.management.base import whole_number
from resort.management.table_options import file_options


class _ListMethods(Action):
    def __call__(self, parser: ArgumentParser, *arguments: Any, **options: Any) -> None:
        print("\n".join(NAMES))
        parser.exit()


class Command(BacktestCommand):
    help = (
        "Forecasts the last periods of each series in a file, and prints the mean errors. Needs no database."
    )
    methods = NAMES

    def add_period(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--holdout", type=whole_number(1, MAX_HORIZON), required=True, help="periods to forecast"
        )
        parser.add_argument(
            "--known-ahead", default="", metavar="A,B", help="the variables whose future a method may see"
        )
        parser.add_argument(
            "--gaps", choices=GAPS, default="", help="what it means where a whole season has no values"
        )
        parser.add_argument("--list", action=_ListMethods, nargs=0, help="print the methods' names")

    def handle(self, *args: Any, file: Path, holdout: int, known_ahead: str, **given: Any) -> None:
        # Not before, so that --list and --help answer at once.
        from forecasting.methods.series.comparison import test_of

        methods = self.chosen_methods(given | {"file": file})
        measured = {}
        variables = [name for name in known_ahead.split(",") if name.strip()]
        read = read_series(file, file_options(given), variables, gaps=given["gaps"])
        found = read.series
        for note in read.notes:
            self.stderr.write(note)

        def predict(method: str) -> pd.DataFrame:
            calls = (delayed(test_of)(method, series.points, series.variables, holdout) for series in found)
            frames = []
            measures = []
            with self.progress() as progress:
                # Starting further processes pays only for several series.
                processes = -1 if len(found) > 2 else 1
                trials = Parallel(processes, return_as="generator")(calls)
                for series, trial in zip(found, trials, strict=True):
                    dates = [series.dates.get(start, start) for start in series.points.starts[-holdout:]]
                    paths = {
                        "forecast": trial.forecast.mean,
                        "low": trial.forecast.low,
                        "high": trial.forecast.high,
                    }
                    frames.append(
                        pd.DataFrame({"method": method, "series": series.points.name, "date": dates, **paths})
                    )
                    measures.append(trial.measures | {"Seconds": trial.seconds})
                    progress(f"Forecasting {len(found)} series with {method}", len(frames) / len(found))
            table = pd.DataFrame(measures)
            measured[method] = dict(table.mean()) | {"Seconds": table.Seconds.sum(), "Series": len(found)}
            return pd.concat(frames)

        def measure(predictions: pd.DataFrame) -> pd.DataFrame:
            return pd.DataFrame.from_dict(measured, "index").sort_values(["MASE", "MAE"])

        self.run_methods(methods, predict, measure, out=given["out"], places=3)
