"""The pretrained network at work on a real hotel: as it is, and tuned to the hotel's own past."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cache

import numpy as np
import torch
from torch import Tensor

from forecasting.methods.booking_history import YEAR, Flags, Floats, Integers
from forecasting.methods.past_forecasts import PAST_LEADS
from forecasting.methods.pretrained.inputs import FEWEST_CURVES, inputs
from forecasting.methods.pretrained.network import Examples, Network, stored_network
from forecasting.methods.weighted_books import WeightedBooks

_LEARNING_RATE = 0.001
_STEPS = 40
_BATCH = 256
_HALF_LIFE = 2 * YEAR


@dataclass(frozen=True)
class Questions:
    """Nights at leads, with what was known of each at the time. The figures are in rooms."""

    night: Integers
    lead: Integers
    table: Floats
    scale: Floats
    first_guess: Floats
    capacity: Floats

    def only(self, rows: Flags) -> "Questions":
        return Questions(*(values[rows] for values in vars(self).values()))


def questions(books: WeightedBooks, nights: Integers, leads: Integers) -> Questions:
    """`leads` must be in rising order."""
    parts = [inputs(books.curves, nights[leads == lead], int(lead)) for lead in np.unique(leads)]
    table, scale, first_guess = map(np.concatenate, zip(*parts, strict=True))
    capacity = books.history.capacity[nights]
    return Questions(nights, leads, table, books.unit * scale, books.unit * first_guess, capacity)


def at_past_leads(books: WeightedBooks, nights: Integers) -> tuple[Integers, Integers]:
    """Each night at each of `PAST_LEADS`, but for those from before the hotel had a history."""
    every_night = np.tile(nights, len(PAST_LEADS))
    every_lead = np.repeat(PAST_LEADS, len(nights))
    could_be_asked = every_night - every_lead >= books.curves.has_curve.argmax() + FEWEST_CURVES
    return every_night[could_be_asked], every_lead[could_be_asked]


@cache
def pretrained_network() -> Network:
    # The other core is the web server's.
    torch.set_num_threads(1)
    return stored_network()


def answers(network: Network, asked: Questions) -> Floats:
    """Three rows, in rooms: low, median and high."""
    with torch.no_grad():
        shares = network(_tensor(asked.table), _tensor(asked.first_guess / asked.scale))
    return np.asarray((shares.numpy().T * asked.scale).clip(0, asked.capacity))


def tuned_network(past: Questions, sold: Floats, today: int) -> Network:
    """A copy that has taken a few steps on the hotel's past nights."""
    examples = Examples(
        table=_tensor(past.table),
        first_guess=_tensor(past.first_guess / past.scale),
        capacity=_tensor(past.capacity / past.scale),
        sold=_tensor(sold / past.scale),
        weight=_tensor(past.scale / (np.abs(sold - past.first_guess).mean() + 0.01)),
    )
    chances = _tensor(0.5 ** ((today - past.night) / _HALF_LIFE))
    drawn = torch.multinomial(chances, _STEPS * _BATCH, True, generator=torch.Generator().manual_seed(0))
    # Part of a year would teach it one season as the rule.
    maturity = min(len(np.unique(past.night)) / YEAR, 1) ** 2
    network = deepcopy(pretrained_network())
    # With more to change than its biases, it would learn the hotel's luck.
    network.requires_grad_(False)
    biases = [values.requires_grad_() for name, values in network.named_parameters() if name.endswith("bias")]
    optimiser = torch.optim.Adam(biases, _LEARNING_RATE * maturity, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, _STEPS)
    for rows in drawn.view(_STEPS, _BATCH):
        optimiser.zero_grad()
        torch.autograd.backward(network.loss(examples.only(rows)))
        optimiser.step()
        schedule.step()
    return network


def _tensor(values: Floats) -> Tensor:
    return torch.as_tensor(values, dtype=torch.float32)
