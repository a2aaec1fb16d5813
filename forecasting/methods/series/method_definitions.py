"""Each name as a composition of parts, and the one way to run it."""

import warnings
from dataclasses import replace
from functools import partial

import numpy as np

from forecasting.methods.series import arima, mlp_and_svr, naive_theta_ets_stl, prophet, x13
from forecasting.methods.series.ann_correction import corrected
from forecasting.methods.series.auto_weights import combine
from forecasting.methods.series.gaps_and_zeros import closed_periods, with_gaps_filled
from forecasting.methods.series.grey import grey
from forecasting.methods.series.method_names import NETWORKS, STATISTICAL
from forecasting.methods.series.outside_variables import without_variables
from forecasting.methods.series.residual_hybrids import on_residuals
from forecasting.methods.series.roots_and_logarithms import scaled
from forecasting.methods.series.runaway_check import with_runaway_check
from forecasting.methods.series.seasonal_profiles import seasonal_profile, without_profile, yearly_profile
from forecasting.methods.series.task import Forecast, Method, Task


def forecast(name: str, task: Task) -> Forecast:
    """`task.values` may have gaps. Raises NotApplicable."""
    task = with_gaps_filled(task)
    # The libraries warn of every candidate that a search tries and discards.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        found = with_runaway_check(METHODS[name])(task)
    floor = 0 if task.values.min() >= 0 else -np.inf
    is_open = ~closed_periods(task)
    found = found.through(lambda path: path.clip(floor, task.ceiling) * is_open)
    return replace(
        found,
        low=np.minimum(found.low, found.mean),
        high=np.maximum(found.high, found.mean),
        learnt=tuple(task.names),
    )


def _usual(method: Method, *, logarithms: bool = False) -> Method:
    def run(task: Task) -> Forecast:
        task.require_season()
        return scaled(without_profile(yearly_profile, method), logarithms=logarithms)(task)

    return with_runaway_check(run)


def _network(name: str) -> Method:
    def run(task: Task) -> Forecast:
        # torch takes seconds to load, which the other methods should not pay for.
        from forecasting.methods.series.deep_networks import network

        return network(task, name=name)

    return run


def _auto(task: Task) -> Forecast:
    members = {
        "seasonal_naive": naive_theta_ets_stl.seasonal_naive,
        "theta": METHODS["theta"],
        "damped ETS": _usual(naive_theta_ets_stl.damped_ets),
        "airline ARIMA": _usual(without_variables(arima.airline)),
    }
    if task.names:
        members["airline ARIMA with the variables"] = _usual(arima.airline, logarithms=True)
    return combine(task, members)


METHODS: dict[str, Method] = {
    "auto": _auto,
    "seasonal_naive": naive_theta_ets_stl.seasonal_naive,
    "theta": _usual(naive_theta_ets_stl.theta, logarithms=True),
    "ets": _usual(naive_theta_ets_stl.ets),
    "arima": _usual(without_variables(arima.sarimax)),
    "stl": _usual(naive_theta_ets_stl.stl, logarithms=True),
    "grey": _usual(grey),
    "x11": with_runaway_check(partial(x13.decomposed, by="x11")),
    "x13": with_runaway_check(x13.x13),
    "seats": with_runaway_check(partial(x13.decomposed, by="seats")),
    "arima_adjusted": _usual(
        without_variables(without_profile(seasonal_profile, partial(arima.sarimax, seasonal=False))),
        logarithms=True,
    ),
    "mlp": scaled(mlp_and_svr.mlp),
    "svr": scaled(mlp_and_svr.svr),
    "sarimax": _usual(arima.sarimax, logarithms=True),
    "prophet": scaled(prophet.prophet, logarithms=True),
    "prophet_bgp_fnn": scaled(on_residuals(prophet.prophet, prophet.residual_network), logarithms=True),
    **{name: _usual(_network(name), logarithms=True) for name in NETWORKS},
    "sarima_lstm": _usual(on_residuals(arima.sarimax, _network("lstm")), logarithms=True),
    "sarima_cnn_lstm": _usual(on_residuals(arima.sarimax, _network("cnn_lstm")), logarithms=True),
    "grey_lstm": _usual(on_residuals(grey, _network("lstm"))),
}
METHODS |= {f"{name}_ann": corrected(METHODS[name]) for name in STATISTICAL}
