"""Two ways to learn, from the hotel's past alone, which share of a night's open rooms still sells."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import torch
from sklearn.ensemble import ExtraTreesRegressor
from torch import Tensor

from forecasting.methods.booking_history import YEAR, Floats, Integers
from forecasting.methods.own_learner_inputs import Cases, Curves
from forecasting.methods.past_forecasts import PAST_LEADS
from forecasting.methods.weighted_books import WeightedBooks

Learner = Callable[[Cases], Callable[[Cases], Floats]]
# Further out the books are too thin to say much, and would blur what they say nearer by.
_FURTHEST_READ = 160
_NEAREST_FAR = 120
_NETWORKS = 6
_WIDTH = 32
_STEPS = 500
_BATCH = 128


class OwnLearners:
    def __init__(self, books: WeightedBooks, nights: Integers) -> None:
        cases = Curves(books).cases(np.repeat(nights, len(PAST_LEADS)), np.tile(PAST_LEADS, len(nights)))
        self._learners = {
            "trees": _near_and_far(_trees, cases),
            "small networks": _near_and_far(_small_networks, cases),
        }

    def rooms(self, books: WeightedBooks, nights: Integers, leads: Integers) -> dict[str, Floats]:
        cases = Curves(books).cases(nights, leads)
        rooms = {}
        for name, share_sold in self._learners.items():
            sold = cases.firm + cases.open_rooms * share_sold(cases)
            rooms[name] = books.history.rooms * np.clip(sold, 0, cases.capacity)
        return rooms


def _near_and_far(learn: Learner, cases: Cases) -> Callable[[Cases], Floats]:
    """Each range of leads has a learner of its own. They overlap, so that no step shows between them."""
    near = learn(cases.only(cases.lead <= _FURTHEST_READ))
    far = learn(cases.only(cases.lead >= _NEAREST_FAR))

    def predict(new: Cases) -> Floats:
        farness = np.interp(new.lead, (_NEAREST_FAR, _FURTHEST_READ), (0, 1))
        return np.asarray(near(new) * (1 - farness) + far(new) * farness)

    return predict


def _trees(cases: Cases) -> Callable[[Cases], Floats]:
    """They know the season. A night counts half as much for each year of its age, as demand shifts."""

    def table(some: Cases) -> Floats:
        return np.column_stack([some.weekday, some.calendar, some.curve, some.season])

    forest = ExtraTreesRegressor(n_estimators=60, min_samples_leaf=8, max_features=0.6, random_state=0)
    forest.fit(table(cases), cases.share_sold, sample_weight=cases.open_rooms * 0.5 ** (cases.age / YEAR))
    return lambda new: np.asarray(forest.predict(table(new)))


def _small_networks(cases: Cases) -> Callable[[Cases], Floats]:
    """The mean of several small networks that read the booking curve, trained side by side.

    Of the season they get only a half-yearly wave, which tells shoulder seasons from the others but
    cannot recall last year's level.
    """

    def table(some: Cases) -> Floats:
        sin, cos = some.season.T
        waves = 2 * sin * cos, cos**2 - sin**2
        return np.column_stack([some.calendar, some.curve, np.eye(7)[some.weekday], *waves])

    centre = table(cases).mean(axis=0)
    size = table(cases).std(axis=0) + 0.01
    shares = cases.share_sold
    torch.set_num_threads(1)
    torch.manual_seed(0)
    known = _tensor((table(cases) - centre) / size)
    wanted = _tensor(shares)
    weight = _tensor(cases.open_rooms)
    sizes = list(pairwise((known.shape[1], _WIDTH, _WIDTH, 1)))
    slopes = []
    biases = []
    for inputs, outputs in sizes:
        slope = (2 * torch.rand(_NETWORKS, inputs, outputs) - 1) / inputs**0.5
        slopes.append(slope.requires_grad_())
        biases.append(torch.zeros(_NETWORKS, 1, outputs, requires_grad=True))

    def model(signal: Tensor) -> Tensor:
        for slope, bias in zip(slopes[:-1], biases, strict=False):
            signal = torch.nn.functional.silu(torch.baddbmm(bias, signal, slope))
        return torch.baddbmm(biases[-1], signal, slopes[-1])[..., 0]

    optimiser = torch.optim.AdamW([*slopes, *biases], lr=0.01, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for rows in torch.randint(len(known), (_STEPS, _NETWORKS, _BATCH)):
        optimiser.zero_grad()
        errors = (model(known[rows]) - wanted[rows]).abs()
        torch.autograd.backward((errors * weight[rows]).mean())
        optimiser.step()
        schedule.step()

    def predict(new: Cases) -> Floats:
        inputs = _tensor((table(new) - centre) / size)
        guesses = model(inputs.expand(_NETWORKS, -1, -1)).mean(dim=0)
        return np.asarray(guesses.detach().numpy(), dtype=np.float64).clip(shares.min(), shares.max())

    return predict


def _tensor(values: Floats) -> Tensor:
    return torch.tensor(values, dtype=torch.float32)
