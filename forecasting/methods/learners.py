"""Two ways to learn which share of a night's open rooms still sells."""

from collections.abc import Callable

import numpy as np
import torch
from sklearn.ensemble import ExtraTreesRegressor
from torch import Tensor, nn

from forecasting.methods.cases import Cases
from forecasting.methods.history import YEAR, Floats

Predictor = Callable[[Cases], Floats]
# Further out, the books are too thin to say much.
_FURTHEST_READ = 160
_WIDTH, _STEPS, _BATCH = 32, 500, 256


def trees(cases: Cases, shares: Floats) -> Predictor:
    """They know the season. A night counts half as much for each year of its age, as demand shifts."""
    forest = ExtraTreesRegressor(n_estimators=60, min_samples_leaf=8, max_features=0.6, random_state=0)
    weights = cases.open_rooms * 0.5 ** (cases.age / YEAR)
    forest.fit(np.hstack([cases.curve, cases.season]), shares, sample_weight=weights)
    return lambda new: np.asarray(forest.predict(np.hstack([new.curve, new.season])))


def network(cases: Cases, shares: Floats) -> Predictor:
    """It reads the booking curve. Of the calendar it gets only a half-yearly wave, which tells shoulder
    seasons from the others but cannot recall last year's level. So it follows growth.
    """
    is_near = cases.lead <= _FURTHEST_READ
    cases, shares = cases.only(is_near), shares[is_near]
    centre, size = _table(cases).mean(axis=0), _table(cases).std(axis=0) + 0.01
    lowest, highest = shares.min(), shares.max()

    def inputs(some: Cases) -> Tensor:
        return torch.tensor((_table(some) - centre) / size, dtype=torch.float32)

    torch.set_num_threads(1)
    torch.manual_seed(0)
    known = inputs(cases)
    wanted, weight = (torch.tensor(values, dtype=torch.float32) for values in (shares, cases.open_rooms))
    layers = nn.Linear(known.shape[1], _WIDTH), nn.SiLU(), nn.Linear(_WIDTH, _WIDTH), nn.SiLU()
    model = nn.Sequential(*layers, nn.Linear(_WIDTH, 1), nn.Flatten(0))
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.01, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for rows in torch.randint(len(known), (_STEPS, _BATCH)):
        optimiser.zero_grad()
        torch.autograd.backward(((model(known[rows]) - wanted[rows]).abs() * weight[rows]).mean())
        optimiser.step()
        schedule.step()
    return lambda new: np.asarray(model(inputs(new)).detach().numpy(), dtype=np.float64).clip(lowest, highest)


def _table(cases: Cases) -> Floats:
    (sin, cos), weekday = cases.season.T, np.eye(7)[cases.curve[:, 0].astype(int)]
    return np.column_stack([cases.curve[:, 1:], weekday, 2 * sin * cos, cos**2 - sin**2])
