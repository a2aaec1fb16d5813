"""The US Census Bureau's X-13ARIMA-SEATS program."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.naive_theta_ets_stl import ets
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.task import Forecast, NotApplicable, Task

_LONGEST_YEARS = 30
_MOST_STEPS = 120
_SECONDS = 120
_DECOMPOSITIONS = {"x11": ("x11{{mode={mode} save=(d10)}}", "d10"), "seats": ("seats{{save=(s10)}}", "s10")}


def find_program() -> str | None:
    folders = os.pathsep.join([str(Path(sys.prefix) / "x13" / "bin"), os.environ.get("PATH", "")])
    found = (shutil.which(name, path=folders) for name in ("x13as_ascii", "x13as", "x13as_html"))
    return next(filter(None, found), None)


def x13(task: Task) -> Forecast:
    """Regression-ARIMA with automatic orders and outlier detection."""
    if task.horizon > _MOST_STEPS:
        raise NotApplicable("x13_horizon", "X-13 forecasts at most {most} periods", most=_MOST_STEPS)
    mean, low, high = _run(task, f"forecast{{maxlead={task.horizon} probability=0.8 save=(fct)}}", "fct").T
    return Forecast(mean, low, high)


def decomposed(task: Task, *, by: str) -> Forecast:
    """ETS forecasts that decomposition's adjusted series, and its last year's factors are put back."""
    spec, table = _DECOMPOSITIONS[by]
    is_ratio = task.values.min() > 0
    factors = _run(task, spec.format(mode="mult" if is_ratio else "add"), table)[:, 0]
    values = task.values[-len(factors) :]
    ahead = np.resize(factors[-task.frequency.year :], task.horizon)
    adjusted = ets(task.of(values / factors if is_ratio else values - factors), seasonal=False)
    return adjusted.through(lambda path: path * ahead if is_ratio else path + ahead)


def _run(task: Task, wanted: str, table: str) -> Floats:
    year = task.frequency.year
    program = find_program()
    if task.frequency not in (Frequency.MONTH, Frequency.QUARTER):
        raise NotApplicable("x13_frequency", "X-13 takes only monthly and quarterly series")
    if not program:
        raise NotApplicable("x13_missing", "the X-13ARIMA-SEATS program is not installed; see docs/series.md")
    task.require(4 * year)
    values = task.values[-_LONGEST_YEARS * year :]
    first = task.frequency.after(task.start, len(task) - len(values))
    data = "\n".join(f"{value:.9f}" for value in values)
    first_period = (first.month - 1) * year // 12 + 1
    series = f"series{{start={first.year}.{first_period} period={year} data=(\n{data})}}"
    transform = f"transform{{function={'log' if values.min() > 0 else 'none'}}}"
    # Where the search fails, or finds a model with no season to take out, the airline model serves.
    for model in (
        "automdl{}\noutlier{}",
        "arima{model=(0 1 1)(0 1 1)}\noutlier{}",
        "arima{model=(0 1 1)(0 1 1)}",
    ):
        with tempfile.TemporaryDirectory(prefix="resort-x13-") as folder:
            (Path(folder) / "run.spc").write_text("\n".join([series, transform, model, wanted, ""]))
            try:
                subprocess.run([program, "run"], cwd=folder, capture_output=True, timeout=_SECONDS)
            except subprocess.TimeoutExpired:
                break
            saved = Path(folder) / f"run.{table}"
            # Its first two lines are headings.
            if saved.exists() and len(saved.read_text().splitlines()) > 2:
                return np.loadtxt(saved, skiprows=2, ndmin=2)[:, 1:]
    raise NotApplicable("x13_no_model", "X-13 found no model for it")
