"""Makes the forecast and stores it, with what pages need to split it and keep it current."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd
from django.db import transaction

from forecasting.forecast_input import stored_history
from forecasting.methods.baselines import LastYear, LastYearPickup
from forecasting.methods.blocks import held_and_share
from forecasting.methods.booking_history import HORIZON, Flags, Floats, History
from forecasting.methods.occupancy_forecast import OccupancyForecaster
from forecasting.methods.pickup_prices_and_mix import PickupMix
from forecasting.models import ForecastNight, ForecastRun
from forecasting.rooms_sold import books_by_night, room_revenue
from reservations.catalogue import catalogue_of
from reservations.pricing.rate_calendar import RateCalendar
from resort_core.dates import YEAR, nights_between
from resort_core.models import Property
from resort_core.phrases import Phrase, Sentences
from resort_core.stored_phrases import stored_phrase

_MOST_SEGMENTS = 20
# For a hotel that has sold nothing yet.
_USUAL_PARTY = 2


def publish_forecast() -> ForecastRun:
    hotel = Property.current()
    history = stored_history(hotel)
    days = nights_between(hotel.business_date, hotel.business_date + timedelta(HORIZON))
    net_share, nearby_net_share = _net_shares(hotel, days)
    held, block_share = held_and_share(history)
    nights, leads = history.ahead(HORIZON)
    forecaster = OccupancyForecaster(history)
    forecast = forecaster.forecast(history, HORIZON)
    pickup_mix = PickupMix(history)
    chance = forecaster.chance_today(history)
    rows = history.nights
    everyone = np.ones(len(rows), dtype=bool)
    prices = pickup_mix.price(everyone)
    guests = pickup_mix.per_room((rows.adults + rows.children + rows.babies).to_numpy(dtype=float))
    last_year_pickup = LastYearPickup(history).rooms(history, nights, leads)
    columns = {
        "forecast": forecast.rooms,
        "low": forecast.low,
        "high": forecast.high,
        "books": history.books[nights, leads],
        "last_year": LastYear(history).rooms(history, nights, leads),
        "last_year_pickup": last_year_pickup.clip(0, history.capacity[nights]),
        "capacity": history.capacity[nights],
        "keep": _keep(history, chance, everyone),
        "held": held[nights, leads],
        "block_share": block_share[leads],
        "net_share": net_share,
        "new_revenue": nearby_net_share * np.where(prices > 0, prices, _listed_rates(hotel, days)),
        "new_guests": np.where(guests > 0, guests, _USUAL_PARTY),
        "new_arrivals": pickup_mix.per_room(history.into_stay == 0),
    }
    mix = {
        "type": _mix(history, chance, pickup_mix, rows.room_type, len(rows)),
        "segment": _mix(history, chance, pickup_mix, rows.segment, _MOST_SEGMENTS),
    }
    records: list[Any] = pd.DataFrame(columns).astype(object).replace(np.nan, None).to_dict("records")
    basis = Phrase("{remarks}", remarks=Sentences(forecaster.remarks))
    with transaction.atomic():
        ForecastRun.objects.filter(mix__isnull=False).update(mix=None)
        run = ForecastRun.objects.create(
            business_date=hotel.business_date,
            method="auto",
            rests_on=stored_phrase(basis, "forecast_basis"),
            rooms=history.rooms,
            members=forecaster.members,
            mix=mix,
        )
        ForecastNight.objects.bulk_create(
            ForecastNight(run=run, date=day, **record) for day, record in zip(days, records, strict=True)
        )
    return run


def _keep(history: History, chance: Floats, chosen: Flags) -> Floats:
    """The mean chance of each night's chosen bookings; on a night with none, that of all coming ones."""
    nights = history.ahead(HORIZON)[0]
    is_coming = history.is_kept & (history.night > history.today)
    usual = chance[is_coming].mean() if is_coming.any() else 1.0
    kept = history.curves(chance * chosen)[nights, 0]
    booked = history.curves(history.is_kept * chosen)[nights, 0]
    return np.asarray(np.where(booked > 0, kept / np.maximum(booked, 1), usual).clip(0, 1))


def _mix(
    history: History, chance: Floats, pickup_mix: PickupMix, labels: pd.Series, most: int
) -> dict[str, Any]:
    mix = {}
    for label, _ in Counter(labels[history.is_kept]).most_common(most):
        chosen = (labels == label).to_numpy()
        mix[label] = {
            "keep": _keep(history, chance, chosen).round(4).tolist(),
            "share": pickup_mix.per_room(chosen).round(4).tolist(),
            "price": pickup_mix.price(chosen).round(4).tolist(),
        }
    return mix


def _listed_rates(hotel: Property, days: list[date]) -> list[float]:
    """Of the default plan, on average over the rooms. For a hotel that has sold nothing yet."""
    catalogue = catalogue_of(hotel)
    calendar = RateCalendar(days[0], days[-1], hotel.currency)
    plan = catalogue.default_plan
    if not plan:
        return [0.0] * len(days)
    sizes = catalogue.sizes
    rates = []
    for day in days:
        all_rooms = sum(float(calendar.rate(plan, pk, day) or 0) * rooms for pk, rooms in sizes.items())
        rates.append(all_rooms / sizes.total())
    return rates


def _net_shares(hotel: Property, days: list[date]) -> tuple[Floats, Floats]:
    """Room revenue as a share of the prices booked: of each night, and of the weeks around it in both years.

    Board costs the same all year, so it takes more of a cheap season's prices.
    """
    span = nights_between(days[0] - YEAR, days[-1] + timedelta(1))
    revenue = room_revenue(hotel, span[0], span[-1])
    books = books_by_night(span[0], span[-1])
    sums = pd.DataFrame([(float(revenue[day]), books[day].value) for day in span], columns=["net", "booked"])
    overall = min(sums.net.sum() / sums.booked.sum(), 1) if sums.booked.sum() > 0 else 1.0
    weeks = sums.rolling(29, 1, center=True).sum().to_numpy()
    net, booked = (weeks[YEAR.days :] + weeks[: len(days)]).T
    nearby = np.where(booked > 1, net / np.maximum(booked, 1), overall).clip(0, 1)
    net, booked = sums.to_numpy()[YEAR.days :].T
    # A fee is room revenue too, but must not be counted again with each room that is booked.
    return np.where(booked > 0, net / np.maximum(booked, 1e-9), nearby).clip(0, 1), nearby
