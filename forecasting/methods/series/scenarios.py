"""A named future for some variables, beside the base case."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from statsmodels.regression.linear_model import OLS

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.arima import Differences
from forecasting.methods.series.method_definitions import forecast
from forecasting.methods.series.method_names import ChangeKind
from forecasting.methods.series.roots_and_logarithms import scale_for
from forecasting.methods.series.task import Forecast, Task


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    variable: str
    amount: float
    first: date
    last: date


def run_scenario(method: str, task: Task, changes: Sequence[Change]) -> tuple[Forecast, Forecast, list[str]]:
    """The base case, the scenario, and the changed variables whose effect cannot be learnt."""
    # Both cases state every variable's future, so they are fitted alike.
    task = replace(task, known_ahead=frozenset(task.variables))
    variables = {name: column.copy() for name, column in task.variables.items()}
    factor = np.ones(task.horizon)
    for change in changes:
        share = _share_covered(task, change)
        if change.kind is ChangeKind.STATED:
            factor *= 1 + share * change.amount / 100
        if change.variable not in variables:
            continue
        future = variables[change.variable][len(task) :]
        wanted: dict[ChangeKind, Floats | float] = {
            ChangeKind.HAPPENS: 1.0,
            ChangeKind.ENDS: 0.0,
            ChangeKind.BECOMES: change.amount,
            ChangeKind.MOVES: future * (1 + change.amount / 100),
        }
        future += share * (wanted[change.kind] - future)
    base = forecast(method, task)
    changed = forecast(method, replace(task, variables=variables))
    named = list(dict.fromkeys(change.variable for change in changes if change.variable))
    # Differencing can leave nothing of a variable that did vary, and the forecast then ignores it.
    is_ignored = np.array_equal(base.mean, changed.mean)
    unlearnt = [
        name
        for name in named
        if name not in base.learnt
        or (is_ignored and not np.array_equal(variables[name], task.variables[name]))
    ]
    return base, changed.through(lambda path: np.minimum(path * factor, task.ceiling)), unlearnt


def _share_covered(task: Task, change: Change) -> Floats:
    starts = [task.frequency.after(task.start, len(task) + step) for step in range(task.horizon + 1)]
    edges = np.array([start.toordinal() for start in starts])
    covered = edges.clip(change.first.toordinal(), change.last.toordinal() + 1)
    return np.asarray(np.diff(covered) / np.diff(edges))


def doubtful(task: Task) -> list[str]:
    """The variables whose effect is within two standard errors of none, in levels and in changes alike."""
    known = ~np.isnan(task.values)
    values = np.interp(np.arange(len(task)), np.flatnonzero(known), task.values[known])
    table = np.column_stack([scale_for(values, logarithms=True).onto(values), task.outside[: len(task)]])
    is_clear = np.zeros(len(task.names), dtype=bool)
    for plain in (0, 1):
        changes = Differences(plain, int(task.season > 1), task.season).apply(table)
        fit = OLS(changes[:, 0], np.column_stack([changes[:, 1:], np.ones(len(changes))])).fit()
        # Neighbouring errors go together, which plain standard errors would take for evidence.
        errors = np.maximum(fit.bse, fit.get_robustcov_results("HAC", maxlags=task.season).bse)
        is_clear |= (np.abs(fit.params) > 2 * errors)[:-1]
    return [name for name, clear in zip(task.names, is_clear, strict=True) if not clear]
