"""The tables of results, and which requirements they miss."""

from collections.abc import Iterator, Sequence
from statistics import geometric_mean

import pandas as pd

from benchmarks.accuracy.trials import Result
from forecasting.methods.lead_ranges import BANDS, Band

MAX_MEAN_RATIO = 0.90
MAX_RATIO = 1.05
MIN_HELD = 70
MAX_HELD = 90
_ALL = Band(1, 365)
_RANGES = BANDS[:3]
# In rooms.
_MAX_ERRORS = {
    "algarve_resort": {_ALL: 9.0, BANDS[0]: 3.5, BANDS[1]: 7.3, BANDS[2]: 10.7},
    "italy_seasonal": {_ALL: 3.2},
}
_TITLES = {
    "revenue": "room revenue",
    "guests": "guests",
    "types": "rooms by type",
    "long": f"rooms at {BANDS[3]}",
    "first_year": "rooms in the first year",
}


def rooms_table(results: Sequence[Result]) -> pd.DataFrame:
    """By hotel. "Held" is the percentage of nights inside the 80% interval."""
    table = {}
    for trial, _, errors in results:
        if "rooms" in trial.parts:
            error = _mean(errors, "rooms", "error")
            table[trial.name] = {
                "Nights": (errors.part == "rooms").sum(),
                "Error": error,
                **{_leads(band): _mean(errors, "rooms", "error", band) for band in _RANGES},
                "Peer": trial.peer_error,
                "Ratio": error / trial.peer_error,
                "Held %": 100 * _mean(errors, "rooms", "inside"),
                **{f"Held {_leads(band)}": 100 * _mean(errors, "rooms", "inside", band) for band in _RANGES},
            }
    return pd.DataFrame.from_dict(table, orient="index")


def further_table(results: Sequence[Result]) -> pd.DataFrame:
    """By hotel and figure. The baseline is that figure on the books, plus its pickup last year."""
    table = {}
    for trial, _, errors in results:
        for part in (part for part in trial.parts if part != "rooms"):
            table[f"{trial.name}, {_TITLES[part]}"] = {
                "Nights": (errors.part == part).sum(),
                "Error": _mean(errors, part, "error"),
                "Baseline": _mean(errors, part, "baseline"),
                "Ratio": _ratio(errors, part, _ALL),
                **{f"Ratio {_leads(band)}": _ratio(errors, part, band) for band in _RANGES},
                "Held %": 100 * _mean(errors, part, "inside"),
            }
    return pd.DataFrame.from_dict(table, orient="index")


def report(results: Sequence[Result]) -> Iterator[str]:
    rooms = rooms_table(results)
    if len(rooms):
        yield "Rooms: mean absolute error beside the peer's, and the nights that the 80% interval held"
        yield _as_text(rooms)
        mean = geometric_mean(rooms.Ratio)
        worst = f"{rooms.Ratio.max():.3f}, {rooms.Ratio.idxmax()}"
        yield f"Geometric mean of the ratios: {mean:.3f}. Worst: {worst}."
    further = further_table(results)
    if len(further):
        yield "Further figures: mean absolute error, beside the books plus last year's pickup"
        yield "In a first year that is the last four weeks' pickup."
        yield _as_text(further)


def misses(results: Sequence[Result], *, hotels_in_panel: int) -> Iterator[str]:
    """A figure that is not known is a miss. The mean ratio is judged only on the whole panel."""
    rooms = rooms_table(results)
    if len(rooms) == hotels_in_panel and (mean := geometric_mean(rooms.Ratio)) > MAX_MEAN_RATIO:
        yield f"The mean ratio is {mean:.3f}, above {MAX_MEAN_RATIO:.2f}."
    for result in results:
        if "rooms" in result.trial.parts:
            yield from _hotel_misses(result, rooms.T[result.trial.name])
    for name, row in further_table(results).iterrows():
        if not row.Error < row.Baseline:
            yield f"{name}: the error is {row.Error:.2f}, and the baseline's {row.Baseline:.2f}."


def _hotel_misses(result: Result, row: pd.Series) -> Iterator[str]:
    name = result.trial.name
    if row["Nights"] != result.trial.peer_nights:
        yield f"{name}: {row['Nights']:.0f} nights were scored, and {result.trial.peer_nights} for the peer."
    if not row["Ratio"] <= MAX_RATIO:
        yield f"{name}: the ratio is {row['Ratio']:.3f}, above {MAX_RATIO}."
    if pd.isna(row["Held %"]):
        yield f"{name}: there is no interval."
    elif not MIN_HELD <= row["Held %"] <= MAX_HELD:
        yield f"{name}: the interval held {row['Held %']:.1f}% of nights, not {MIN_HELD} to {MAX_HELD}%."
    for band, most in _MAX_ERRORS.get(name, {}).items():
        error = _mean(result.errors, "rooms", "error", band)
        if not error <= most:
            leads = "all leads" if band == _ALL else band
            yield f"{name}: the error at {leads} is {error:.2f} rooms, above {most}."


def _mean(errors: pd.DataFrame, part: str, column: str, band: Band = _ALL) -> float:
    """NaN if any night lacks the figure, so that no two means are over different nights."""
    chosen = (errors.part == part) & errors.lead.between(band.first, band.last)
    return float(errors[column][chosen].mean(skipna=False))


def _ratio(errors: pd.DataFrame, part: str, band: Band) -> float:
    baseline = _mean(errors, part, "baseline", band)
    return _mean(errors, part, "error", band) / baseline if baseline else float("nan")


def _leads(band: Band) -> str:
    return f"{band.first}-{band.last}"


def _as_text(table: pd.DataFrame) -> str:
    percentages = {str(name): "{:.1f}".format for name in table if str(name).startswith("Held")}
    return table.to_string(formatters=percentages, float_format="{:.2f}".format, na_rep="-")
