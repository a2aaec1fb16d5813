"""Forecasts as they were published, held against what happened."""

from collections import defaultdict
from datetime import date, timedelta
from statistics import fmean
from typing import Any

from django.db.models import Count, Exists, Min, OuterRef, QuerySet

from billing.reports.table import Column, ReportTable
from forecasting.methods.lead_ranges import BANDS
from forecasting.models import ForecastNight, ForecastRun, Override
from forecasting.rooms_sold import sold_by_night
from reservations.models import Stay
from resort_core.dates import YEAR
from resort_core.models import Import, Property

_NIGHTS_SCORED = timedelta(365)
_BASELINES = {
    "books": "Books alone",
    "last_year": "Last year",
    "last_year_pickup": "Books plus last year's pickup",
}
_MEMBERS = {
    "pretrained": "A network that learnt from simulated hotels",
    "trees": "Decision trees that learnt from your hotel alone",
    "small networks": "Small networks that learnt from your hotel alone",
    "requests and searches": "The correction for open requests and searches",
}


def track_record(today: date) -> ReportTable:
    first = today - _NIGHTS_SCORED
    mornings = _informed_runs(
        ForecastRun.objects.filter(business_date__range=(first - _NIGHTS_SCORED, today))
    )
    firsts = mornings.values("business_date").annotate(first=Min("id")).values("first")
    published = ForecastNight.objects.filter(run__in=firsts, date__gte=first, date__lt=today)
    sold = sold_by_night(Property.current(), first, today)
    scored = defaultdict(list)
    forecasts = published.values_list("date", "run__business_date", "forecast", "low", "high", *_BASELINES)
    for night, made_on, *figures in forecasts:
        lead = (night - made_on).days + 1
        band = next(band for band in BANDS if lead <= band.last)
        scored[band].append((sold.get(night, 0), *figures))

    columns = [Column("Lead"), Column("Forecasts", "count"), Column("Forecast's error", "decimal")]
    columns += [Column(name, "decimal", True) for name in _BASELINES.values()]
    columns += [Column("Too high by", "decimal"), Column("Inside the 80% interval", "share")]
    notes = [
        "Mean error in rooms a night, over the last 365 nights, of each day's first forecast "
        "before any override. Forecasts from before the history was imported are left out. "
        "A baseline that needs last year is left out until the history reaches back that far."
    ]
    rows = [[str(band), *_scores(scored[band])] for band in BANDS if scored[band]]
    return ReportTable(columns, rows, notes=notes)


def _scores(cases: list[tuple[Any, ...]]) -> list[Any]:
    actual, forecast, low, high, *baselines = zip(*cases, strict=True)
    errors = [_mean_error(guesses, actual) for guesses in (forecast, *baselines)]
    inside = fmean(least <= sold <= most for least, sold, most in zip(low, actual, high, strict=True))
    return [len(cases), *errors, fmean(forecast) - fmean(actual), inside]


def _mean_error(guesses: tuple[Any, ...], actual: tuple[int, ...]) -> float | None:
    if None in guesses:
        return None
    return fmean(abs(guess - sold) for guess, sold in zip(guesses, actual, strict=True))


def _informed_runs(runs: QuerySet[ForecastRun]) -> QuerySet[ForecastRun]:
    """Without those that had nothing to go by, did not know the history yet, or rested on a wrong file."""
    runs = runs.filter(Exists(ForecastNight.objects.filter(run=OuterRef("pk"), forecast__gt=0)))
    first_made = runs.aggregate(first=Min("made_at"))["first"]
    if not first_made:
        return runs
    imports = Import.objects.filter(kind=Import.Kind.RESERVATIONS)
    taken_back = imports.filter(created_at__lte=OuterRef("made_at"), undone_at__gt=OuterRef("made_at"))
    runs = runs.exclude(Exists(taken_back))
    later = imports.filter(published_at__gt=first_made, undone_at=None).order_by("-published_at")
    published = dict(later.values_list("pk", "published_at"))
    # Older years teach a forecast, but one without them knew the hotel all the same.
    recent = Stay.objects.filter(departure__gte=first_made.date() - YEAR)
    brought = recent.filter(batch__in=published).values_list("batch").annotate(Count("pk"), Min("pk"))
    for batch, count, first_id in sorted(brought, key=lambda row: -row[2]):
        # It brought more stays than the hotel had.
        if not recent.filter(pk__lt=first_id)[count - 1 :].exists():
            return runs.filter(made_at__gte=published[batch])
    return runs


def override_record(today: date) -> ReportTable:
    first = today - _NIGHTS_SCORED
    overrides = Override.objects.filter(date__gte=first).select_related("user").order_by("-date", "-id")
    sold = sold_by_night(Property.current(), first, today)
    rows = list[list[Any]]()
    past_errors = []
    for each in overrides:
        actual = sold.get(each.date, 0) if each.date < today else None
        errors = [None if actual is None else abs(figure - actual) for figure in (each.forecast, each.rooms)]
        if actual is not None:
            past_errors.append(errors)
        note = f"{each.note} (withdrawn or replaced)" if each.ended_on else each.note
        rows.append(
            [each.date, each.made_on, str(each.user), note, each.forecast, each.rooms, actual, *errors]
        )
    columns = [Column("Night", "day"), Column("Made", "day"), Column("By"), Column("Note", "prose")]
    columns += [Column("Forecast then", "decimal"), Column("Override", "count"), Column("Sold", "count")]
    columns += [Column("Forecast's error", "decimal"), Column("Override's error", "decimal")]
    if not past_errors:
        return ReportTable(columns, rows)
    means = [fmean(errors) for errors in zip(*past_errors, strict=True)]
    return ReportTable(columns, rows, ["Mean", *[""] * 6, *means])


def member_record(run: ForecastRun | None) -> ReportTable:
    figures: dict[str, dict[str, list[Any]]] = defaultdict(dict)
    for member in run.members if run else ():
        # Without weight, a correction's error would only be that of the others on fewer nights.
        error = member["error"] if member["weight"] else None
        figures[member["name"]][member["leads"]] = [member["weight"], error]
    columns = [Column("Method", "prose")]
    for band in BANDS:
        columns += [Column(f"Weight, {band}", "share"), Column(f"Error, {band}", "decimal", True)]
    rows = []
    for name, by_band in figures.items():
        cells = [cell for band in BANDS for cell in by_band.get(str(band), [None, None])]
        rows.append([_MEMBERS.get(name, name), *cells])
    notes = [
        "A method that learnt from your hotel alone loses its weight while it stands far from the first, "
        "as it does when demand has shifted. The correction for requests and searches comes on top, with "
        "the weight that it has earned. Errors are in rooms, of forecasts from past days that knew nothing "
        "of what came later. A method that has learnt those nights shows none, and the network's is from "
        "before it was tuned to your hotel."
    ]
    return ReportTable(columns, rows, notes=notes)
