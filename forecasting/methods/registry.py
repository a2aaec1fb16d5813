from forecasting.methods.base import Forecaster
from forecasting.methods.baselines import Books, LastYearPickup
from forecasting.methods.pickup import Pickup

# `auto` is what the nightly job publishes.
METHODS: dict[str, type[Forecaster]] = {"auto": Pickup, "books": Books, "last_year_pickup": LastYearPickup}
