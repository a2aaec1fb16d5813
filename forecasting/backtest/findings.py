"""How far off a backtest's forecasts were, beside its baseline's on the same nights."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from statistics import fmean
from typing import Any, Literal

from billing.reports.table import Column, ReportTable
from forecasting.backtest.plan import NIGHTS_AHEAD
from forecasting.methods.lead_ranges import Band
from forecasting.models import Backtest
from forecasting.models.backtest import Baseline, Prediction
from resort_core.dates import nights_between

# Origins are a week apart, so seven leads hold each night once, and every weekday alike.
_LEADS = {"A week ahead": Band(4, 10), "A month ahead": Band(27, 33), "Three months ahead": Band(84, 90)}
_FEWEST_NIGHTS = 14
_BASELINES = {Baseline.LAST_YEAR: "last year’s pickup", Baseline.RECENT: "the last four weeks’ pickup"}
# Errors this close to each other, as a share or in rooms, are a draw.
_DRAW_SHARE = 0.03
_DRAW_ROOMS = 0.05
# Misses are one-sided if this share of them does not even out.
_ONE_SIDED = 0.25
_HONEST_RANGE = (0.7, 0.9)
_LONG_AGO = timedelta(45)
_TABLE_NOTE = "In rooms a night. “Off by” is the average miss, whether too high or too low."


class Score:
    """Of predictions for nights that count. Errors are means, in rooms a night."""

    def __init__(
        self, name: str, leads: Band, predictions: Sequence[Prediction], sold: Mapping[date, int]
    ) -> None:
        self.name = name
        self.leads = leads
        self.predictions = predictions
        self.nights = len({each.night for each in predictions})
        self.error = fmean(abs(each.forecast - sold[each.night]) for each in predictions)
        self.baseline_error = fmean(abs(each.baseline - sold[each.night]) for each in predictions)
        self.too_high_by = fmean(each.forecast - sold[each.night] for each in predictions)
        self.held = fmean(each.low <= sold[each.night] <= each.high for each in predictions)

    @property
    def verdict(self) -> Literal["better", "worse", "draw"]:
        if self.gap <= max(_DRAW_SHARE * min(self.error, self.baseline_error), _DRAW_ROOMS):
            return "draw"
        return "better" if self.error < self.baseline_error else "worse"

    @property
    def gap(self) -> float:
        return abs(self.error - self.baseline_error)

    @property
    def gap_share(self) -> float | None:
        """Of the baseline's error, unless that is next to nothing."""
        return self.gap / self.baseline_error if self.baseline_error >= _DRAW_ROOMS else None

    @property
    def leaning(self) -> Literal["high", "low", ""]:
        if self.leans_by < _DRAW_ROOMS:
            return ""
        return "high" if self.too_high_by > 0 else "low"

    @property
    def leans_by(self) -> float:
        return abs(self.too_high_by)

    @property
    def is_one_sided(self) -> bool:
        return self.leans_by >= max(_ONE_SIDED * self.error, _DRAW_ROOMS)

    @property
    def range_was(self) -> Literal["narrow", "wide", "right"]:
        least, most = _HONEST_RANGE
        # As the page shows it.
        held = round(self.held, 2)
        if held < least:
            return "narrow"
        return "wide" if held > most else "right"


class Findings:
    def __init__(self, backtest: Backtest) -> None:
        self.plan = backtest.plan
        self.baseline = _BASELINES[self.plan.baseline]
        self.has_last_year = self.plan.baseline == Baseline.LAST_YEAR
        self._predictions = backtest.predictions
        counted = [each for each in self._predictions if each.night in self.plan.sold]
        # Fewer than planned while the run is under way.
        self.origins = len({each.origin for each in counted})
        sold = {each.night: self.plan.sold[each.night] for each in counted}
        self.first_night = min(sold)
        self.last_night = max(sold)
        self.made_at = backtest.job.finished_at
        self.ended_long_ago = self.made_at and self.made_at.date() - self.last_night > _LONG_AGO
        self.is_brief = len(sold) < NIGHTS_AHEAD
        self.mean_sold = fmean(sold.values())
        self.overfull_nights = sum(rooms > self.plan.rooms for rooms in sold.values())
        self.overall = Score("In all", Band(1, NIGHTS_AHEAD), counted, sold)
        # None where the history is too short for that lead.
        self.by_lead: dict[str, Score | None] = {}
        for name, leads in _LEADS.items():
            chosen = [each for each in counted if leads.first <= each.lead <= leads.last]
            self.by_lead[name] = Score(name, leads, chosen, sold) if len(chosen) >= _FEWEST_NIGHTS else None
        self.scores = [score for score in self.by_lead.values() if score]

    def table(self) -> ReportTable:
        def row(score: Score) -> list[Any]:
            errors = (score.error, score.baseline_error, score.too_high_by)
            return [score.name, *errors, score.held, str(score.leads), score.nights]

        columns = [
            Column("Made"),
            Column("Forecast off by", "decimal"),
            Column(f"{self.baseline.removeprefix('the ').capitalize()} off by", "decimal"),
            Column("Too high, or low (−)", "decimal"),
            Column("80% interval held", "share"),
            Column("Lead", "count"),
            Column("Nights", "count"),
        ]
        return ReportTable(columns, list(map(row, self.scores)), row(self.overall), notes=[_TABLE_NOTE])

    def every_prediction(self) -> tuple[list[str], list[tuple[object, ...]]]:
        """Headings and rows. `sold` is empty for a night that does not count."""
        headings = ["origin", "night", "lead", "forecast", "low", "high", self.plan.baseline.value, "sold"]
        rows: list[tuple[object, ...]] = []
        for each in self._predictions:
            figures = (each.forecast, each.low, each.high, each.baseline, self.plan.sold.get(each.night))
            rows.append((each.origin, each.night, each.lead, *figures))
        return headings, rows

    def chart(self) -> dict[str, Any]:
        """A list for each figure, night by night, with None where there is nothing to show."""
        nights = nights_between(self.first_night, self.last_night + timedelta(1))

        def lines(score: Score) -> dict[str, list[float | None]]:
            by_night = {each.night: each for each in score.predictions}
            names = ("forecast", "low", "high", "baseline")
            return {name: [getattr(by_night.get(night), name, None) for night in nights] for name in names}

        return {
            "nights": nights,
            "sold": list(map(self.plan.sold.get, nights)),
            "leads": list(map(lines, self.scores)),
        }
