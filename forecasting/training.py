from datetime import date, timedelta

import numpy as np
from django.db import transaction

from forecasting.history import stored_history
from forecasting.methods.history import HORIZON
from forecasting.methods.registry import METHODS
from forecasting.models import ForecastNight, ForecastRun
from reservations.books import first_night, rooms_by_night
from reservations.catalogue import catalogue_of
from resort.core.days import YEAR
from resort.core.models import Property


def publish_forecast() -> ForecastRun:
    house = Property.current()
    history = stored_history(house)
    forecaster = METHODS["auto"](history)
    forecast = forecaster.forecast(history, HORIZON)
    if forecast.low is None or forecast.high is None:
        raise ValueError("A published forecast needs an interval")
    days = [house.business_date + timedelta(day) for day in range(HORIZON)]
    open_rooms = [catalogue_of(house).open_rooms(day) for day in days]
    figures = np.minimum([forecast.rooms, forecast.low, forecast.high], open_rooms).T
    sold, first = rooms_by_night(days[0] - YEAR, days[-1]), first_night() or date.max
    last_year = {day: sold.get(day - YEAR, 0) for day in days if day - YEAR >= first}
    with transaction.atomic():
        run = ForecastRun.objects.create(
            business_date=house.business_date, method="auto", basis=forecaster.basis, rooms=history.rooms
        )
        ForecastNight.objects.bulk_create(
            ForecastNight(run=run, date=day, forecast=rooms, low=low, high=high, last_year=last_year.get(day))
            for day, (rooms, low, high) in zip(days, figures, strict=True)
        )
    return run
