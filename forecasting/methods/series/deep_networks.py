"""Trains a deep network to predict the whole horizon from a window of the series and its variables."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from forecasting.methods.series.deep_network_layers import ENCODERS, WIDTH, StackedAutoencoder
from forecasting.methods.series.held_out_intervals import deviation_by_step
from forecasting.methods.series.task import Forecast, Task

_MOST_STEPS = 400
_PATIENCE = 50
_BATCH = 128
_FEWEST_WINDOWS = 16


class Windows(NamedTuple):
    """The series is relative to each window's own mean. `wanted` is NaN where it is not yet known."""

    past: Tensor
    ahead: Tensor
    wanted: Tensor
    level: Tensor


class Model(nn.Module):
    def __init__(self, name: str, windows: Windows) -> None:
        super().__init__()
        self.encoder = ENCODERS[name](*windows.past.shape[1:])
        self.head = nn.Linear(WIDTH, windows.wanted.shape[1])
        # A direct path for what is known of each period ahead.
        self.effects = nn.Parameter(torch.zeros(windows.ahead.shape[2]))
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def forward(self, past: Tensor, ahead: Tensor) -> Tensor:
        path: Tensor = self.head(self.encoder(past)) + ahead @ self.effects
        return path


def network(task: Task, *, name: str) -> Forecast:
    """The last fifth of the history says when to stop. Then it is trained on all of it, for as long."""
    length = max(2 * task.season, 8)
    task.require(length + task.horizon + _FEWEST_WINDOWS)
    torch.set_num_threads(1)
    split = len(task) - max((len(task) - length - task.horizon) // 5, 3)
    size = task.values.std() or 1.0
    task = task.of(task.values / size)
    later = _windows(task, length, range(split, len(task)), len(task))
    best = np.inf
    steps = 0
    errors = None
    older = _windows(task, length, range(length, split), split)
    for step, model in enumerate(_training(name, older)):
        with torch.no_grad():
            found = (model(later.past, later.ahead) - later.wanted).numpy().astype(float)
        loss = np.nanmean(np.abs(found))
        if loss < best:
            best = loss
            steps = step
            errors = found
        if step >= min(steps + _PATIENCE, _MOST_STEPS):
            break
    assert errors is not None
    everything = _windows(task, length, range(length, len(task)), len(task))
    model = next(islice(_training(name, everything), steps, None))
    now = _windows(task, length, range(len(task), len(task) + 1), len(task))
    with torch.no_grad():
        mean = (model(now.past, now.ahead)[0] + now.level).numpy().astype(float)
    is_known = ~np.isnan(errors)
    deviation = deviation_by_step(errors[is_known], np.nonzero(is_known)[1].astype(float), task.horizon)
    return Forecast.around(size * mean, size * deviation)


def _windows(task: Task, length: int, cuts: range, end: int) -> Windows:
    known = np.concatenate([task.values[:end], np.full(task.horizon, np.nan)])
    angles = 2 * np.pi * np.arange(len(task) + task.horizon) / task.season
    clock = np.column_stack([np.sin(angles), np.cos(angles)])
    rows = []
    for cut in cuts:
        seen = slice(cut - length, cut)
        level = known[seen].mean()
        usual = task.outside[seen].mean(axis=0)
        past = np.column_stack([known[seen] - level, clock[seen], task.outside[seen] - usual])
        ahead = task.outside_at(cut, task.horizon) - usual
        rows.append((past, ahead, known[cut : cut + task.horizon] - level, level))
    return Windows(*(torch.tensor(np.array(part), dtype=torch.float32) for part in zip(*rows, strict=True)))


def _training(name: str, windows: Windows) -> Iterator[Model]:
    """The same model before each step, without end."""
    torch.manual_seed(0)
    model = Model(name, windows)
    if isinstance(model.encoder, StackedAutoencoder):
        model.encoder.pretrain(windows.past)
    groups: list[dict[str, Any]] = [
        {"params": [*model.encoder.parameters(), *model.head.parameters()]},
        {"params": [model.effects], "lr": 0.15},
    ]
    optimiser = torch.optim.Adam(groups, lr=0.005, weight_decay=1e-3)
    while True:
        yield model
        rows = torch.randperm(len(windows.past))[:_BATCH]
        wanted = windows.wanted[rows]
        optimiser.zero_grad()
        is_known = ~wanted.isnan()
        guessed = model(windows.past[rows], windows.ahead[rows])
        torch.autograd.backward(nn.functional.smooth_l1_loss(guessed[is_known], wanted[is_known], beta=0.2))
        optimiser.step()
