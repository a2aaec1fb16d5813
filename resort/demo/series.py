"""A simulated destination whose arrivals follow an exchange rate and a crisis, for the studies."""

from datetime import date, timedelta
from math import cos, exp, pi
from random import Random

from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.points import Points
from forecasting.models import Event, Series
from forecasting.series.file_reader import FileSeries
from forecasting.series.storage import store_series
from resort_core.models import User

_MONTHS = 120
_CRISIS = range(62, 71)


def add_series(today: date, user: User) -> None:
    random = Random(0)
    rate = 1.1
    rates = {}
    arrivals = {}
    months = [Frequency.MONTH.after(today, count) for count in range(-_MONTHS, 0)]
    for place, month in enumerate(months):
        rate *= exp(random.gauss(0, 0.025))
        rates[month] = round(rate, 4)
        # Peaks in February and August.
        season = 0.3 * cos(4 * pi * (month.month - 2) / 12)
        level = 0.002 * place + season + random.gauss(0, 0.03)
        arrivals[month] = round(40_000 * exp(level) * rate**-0.9 * (0.5 if place in _CRISIS else 1))
    for kind, points in (
        (Series.Kind.GEOGRAPHIC, Points.of("Valley arrivals (simulated)", arrivals)),
        (Series.Kind.ECONOMIC, Points.of("Exchange rate (simulated)", rates)),
    ):
        store_series([FileSeries(points, [], {})], kind=kind, is_known_ahead=False, replaces=False, user=user)
    first = months[_CRISIS.start]
    last = months[_CRISIS.stop] - timedelta(1)
    Event.objects.create(name="Pass road closed (simulated)", first=first, last=last, is_known_ahead=False)
