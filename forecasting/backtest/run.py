"""Runs the backtest of the hotel's own history, with the code of the nightly job."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import groupby

import msgspec
import pandas as pd

from forecasting.backtest.known_facts import KnownFacts
from forecasting.backtest.plan import NIGHTS_AHEAD, plan_backtest
from forecasting.forecast_input import stored_facts, stored_nights
from forecasting.methods.backtest import REFIT_EVERY, backtest
from forecasting.methods.booking_history import DAYS_LEARNT_FROM, HORIZON
from forecasting.methods.hotel_facts import OpenRequest
from forecasting.models import Backtest
from forecasting.models.backtest import Baseline, Prediction
from resort_core.models import Job, Property
from resort_core.workers import jobs
from resort_core.workers.progress import Progress

_PLACES = 2


def run_backtest(
    job: Job, progress: Progress, *, requests_of: Callable[[Property], Sequence[OpenRequest]]
) -> None:
    """What each fit has forecast is stored, so that the run can give way to other jobs and go on later.

    The requests belong to a higher package, so the caller says how to read them.
    """
    jobs.give_way(job)
    progress("Reading the history", 0)
    hotel = Property.current()
    record = _begun_or_new(job, hotel)
    plan = record.plan
    first = plan.origins[0] - timedelta(DAYS_LEARNT_FROM)
    last = plan.origins[-1] + timedelta(HORIZON)
    forecasts = partial(
        backtest,
        stored_nights(hotel, first, last),
        horizon=NIGHTS_AHEAD,
        rooms=plan.rooms,
        country=hotel.country,
        facts_on=KnownFacts(hotel, stored_facts(hotel, first, last, requests_of(hotel))).on,
    )
    through = {each.origin for each in record.predictions}
    for origins in _by_fit(plan.origins):
        if origins[0] in through:
            continue
        jobs.give_way(job)
        done = plan.origins.index(origins[0])
        progress(f"Forecasting from week {done + 1} of {len(plan.origins)}", done / len(plan.origins))
        record.stored_predictions += msgspec.to_builtins(_predictions(forecasts, origins, plan.baseline))
        record.save(update_fields=["stored_predictions"])
        if Backtest.objects.filter(job=job, is_outdated=True).exists():
            raise jobs.Postponed
    Backtest.objects.exclude(job=job).delete()


def _begun_or_new(job: Job, hotel: Property) -> Backtest:
    Backtest.objects.filter(job=job, is_outdated=True).delete()
    # The row comes before anything is read, so that no import can slip by without marking it.
    record, _ = Backtest.objects.get_or_create(job=job)
    if not record.stored_plan:
        record.stored_plan = msgspec.to_builtins(plan_backtest(hotel))
        record.save(update_fields=["stored_plan"])
    return record


def _by_fit(origins: Sequence[date]) -> Iterator[list[date]]:
    """By the calendar, so that no fit is carried across a closed season."""
    lasts = timedelta(weeks=REFIT_EVERY)
    for _, together in groupby(origins, lambda origin: (origin - origins[0]) // lasts):
        yield list(together)


def _predictions(
    forecasts: Callable[..., Iterator[pd.DataFrame]], origins: Sequence[date], baseline: Baseline
) -> list[Prediction]:
    auto = pd.concat(forecasts(method="auto", origins=origins))
    simple = pd.concat(forecasts(method=baseline, origins=origins))
    columns = (auto.forecast, auto.low, auto.high, simple.forecast)
    figures = (column.round(_PLACES).tolist() for column in columns)
    return [Prediction(*row) for row in zip(auto.origin.dt.date, auto.night.dt.date, *figures, strict=True)]
