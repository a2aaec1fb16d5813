"""The hotels of panel.csv, and what is measured on each."""

import csv
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import pandas as pd

PARTS = ("rooms", "revenue", "guests", "types", "long", "first_year")
# Beyond the rooms. The other files have no prices, types or real numbers of guests.
_FIGURES = {
    "algarve_resort": ("revenue", "guests", "types"),
    "italy_seasonal": ("guests",),
    "italy_recovering": ("guests",),
}
# The first and last origin for long leads. Every night that follows within a year is in the file.
_LONG_LEADS = {"italy_seasonal": ("2017-01-05", "2018-12-27")}
# The same for the first year on record, by how the file's name begins. It starts eight weeks in.
_FIRST_YEARS = {"algarve": ("2015-08-26", "2016-06-01"), "curves": ("2022-02-26", "2022-12-03")}


@dataclass(frozen=True)
class Trial:
    """One backtest of one hotel. All its parts are measured from the same forecasts."""

    name: str
    path: Path
    rooms: int
    country: str
    origins: tuple[date, ...]
    horizon: int
    parts: tuple[str, ...]
    # The nights that the peer was scored on, and its mean absolute error in rooms.
    peer_nights: int
    peer_error: float


def read_panel(folder: Path) -> list[Trial]:
    with (folder / "panel.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    trials = []
    for row in rows:
        path = folder / row["file"]
        trial = Trial(
            name=path.stem,
            path=path,
            rooms=int(row["rooms"]),
            country=row["country"],
            origins=_origins(row["from"], row["to"], every=7),
            horizon=int(row["horizon"]),
            parts=("rooms", *_FIGURES.get(path.stem, ())),
            peer_nights=int(row["nights"]),
            peer_error=float(row["chronos_2"]),
        )
        trials.append(trial)
        if trial.name in _LONG_LEADS:
            origins = _origins(*_LONG_LEADS[trial.name], every=28)
            trials.append(replace(trial, origins=origins, horizon=365, parts=("long",)))
        if first_year := _FIRST_YEARS.get(trial.name.partition("_")[0]):
            trials.append(replace(trial, origins=_origins(*first_year, every=14), parts=("first_year",)))
    return trials


def _origins(first: str, last: str, *, every: int) -> tuple[date, ...]:
    return tuple(pd.date_range(first, last, freq=f"{every}D").date)
