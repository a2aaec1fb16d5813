"""The grey model GM(1,1), with its residuals corrected by a Fourier series and a functional link net."""

import numpy as np
from sklearn.linear_model import RidgeCV

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.held_out_intervals import with_past_errors
from forecasting.methods.series.roots_and_logarithms import scale_for
from forecasting.methods.series.seasonal_profiles import seasonal_profile
from forecasting.methods.series.task import Task

_WAVES = 2


def _point(task: Task) -> tuple[Floats, Floats]:
    count = len(task)
    total = len(task) + task.horizon
    scale = scale_for(task.values, logarithms=True)
    season = seasonal_profile(task.of(scale.onto(task.values)))
    adjusted = scale.back(scale.onto(task.values) - season[:count])
    # The model is for positive values.
    lift = max(np.ptp(adjusted) / 10 - adjusted.min(), 0) + 1e-9
    trend = _gm11(adjusted + lift, total) - lift
    waves = _fourier(adjusted - trend[:count], total)
    rest = _functional_link(adjusted - (trend + waves)[:count], task.horizon)
    path = scale.back(scale.onto(trend + waves + np.pad(rest, (count, 0))) + season)
    return path[count:], path[:count]


def _gm11(values: Floats, total: int) -> Floats:
    sums = np.cumsum(values)
    background = (sums[1:] + sums[:-1]) / 2
    (a, b), *_ = np.linalg.lstsq(np.column_stack([-background, np.ones(len(background))]), values[1:])
    # The differences of the accumulated curve, written so that a = 0 is no special case.
    first_step = (b - a * values[0]) * (np.expm1(a) / a if a else 1)
    return np.asarray(first_step * np.exp(-a * np.arange(total)))


def _fourier(residuals: Floats, total: int) -> Floats:
    """The strongest few waves. All of them would only repeat the history's beginning."""
    spectrum = np.fft.rfft(residuals)
    spectrum[np.argsort(np.abs(spectrum))[:-_WAVES]] = 0
    return np.resize(np.fft.irfft(spectrum, len(residuals)), total)


def _functional_link(residuals: Floats, horizon: int) -> Floats:
    """One linear unit on a trigonometric expansion of the last residual, run forward."""
    size = np.abs(residuals).max() or 1.0

    def expanded(values: Floats) -> Floats:
        angles = np.outer(values / size, [np.pi, 2 * np.pi])
        return np.column_stack([values / size, np.sin(angles), np.cos(angles)])

    net = RidgeCV((0.1, 1, 10, 100)).fit(expanded(residuals[:-1]), residuals[1:])
    path = [residuals[-1]]
    for _ in range(horizon):
        path.append(np.clip(expanded(np.array(path[-1:]))[0] @ net.coef_ + net.intercept_, -size, size))
    return np.array(path[1:])


grey = with_past_errors(_point, fewest=5)
