"""Makes the forecast and stores it, with what pages need to split it and keep it current."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, timedelta

import numpy as np
import pandas as pd
from django.db import transaction

from forecasting.breakdown import Breakdown, PriceFacts
from forecasting.forecast_input import stored_history
from forecasting.methods.booking_history import HORIZON, Floats
from forecasting.methods.hotel_facts import OpenRequest
from forecasting.methods.occupancy_forecast import OccupancyForecaster
from forecasting.models import ForecastNight, ForecastRun
from forecasting.rooms_sold import books_by_night, room_revenue
from reservations.catalogue import catalogue_of
from reservations.pricing.rate_calendar import RateCalendar
from resort_core.dates import YEAR, nights_between
from resort_core.models import Property
from resort_core.phrases import Phrase, Sentences
from resort_core.stored_phrases import stored_phrase


def publish_forecast(requests: Sequence[OpenRequest] = ()) -> ForecastRun:
    hotel = Property.current()
    history = stored_history(hotel, requests)
    days = nights_between(hotel.business_date, hotel.business_date + timedelta(HORIZON))
    prices = PriceFacts(*_net_shares(hotel, days), np.array(_listed_rates(hotel, days)))
    forecaster = OccupancyForecaster(history)
    forecast = forecaster.forecast(history, HORIZON)
    breakdown = Breakdown(history, forecaster.chance_today(history))
    nights = breakdown.nights(forecast, prices)
    mix = {"type": breakdown.by_type(), "segment": breakdown.by_segment()}
    risks = forecaster.overbooking_risks(history, catalogue_of(hotel).sizes)
    basis = Phrase("{remarks}", remarks=Sentences(forecaster.remarks))
    with transaction.atomic():
        ForecastRun.objects.filter(mix__isnull=False).update(mix=None)
        run = ForecastRun.objects.create(
            business_date=hotel.business_date,
            method="auto",
            rests_on=stored_phrase(basis, "forecast_basis"),
            rooms=history.rooms,
            members=list(forecast.members),
            mix=mix,
            overbooking=[asdict(risk) for risk in risks],
        )
        for night in nights:
            night.run = run
        ForecastNight.objects.bulk_create(nights)
    return run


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
