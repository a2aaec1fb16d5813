"""The network that turns a night's inputs into its median and its 80% interval, and its stored weights."""

from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import softplus

WEIGHTS = Path(__file__).with_name("weights.safetensors")

_QUANTILES = torch.tensor([0.1, 0.5, 0.9])
_IMPORTANCE = torch.tensor([0.5, 1, 0.5])
_WIDTH = 192
_LAYERS = 3


class Examples(NamedTuple):
    """One row for each night and lead. Rooms are in units of the row's scale."""

    table: Tensor
    first_guess: Tensor
    capacity: Tensor
    sold: Tensor
    weight: Tensor

    def only(self, rows: Tensor) -> "Examples":
        return Examples(*(values[rows] for values in self))


class Network(nn.Module):
    centre: Tensor
    size: Tensor

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(columns))
        self.register_buffer("size", torch.ones(columns))
        self.first = nn.Linear(columns, _WIDTH)
        self.layers = nn.ModuleList(
            nn.Sequential(
                nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 2 * _WIDTH), nn.GLU(), nn.Linear(_WIDTH, _WIDTH)
            )
            for _ in range(_LAYERS)
        )
        self.last = nn.Linear(_WIDTH, 6)
        # So that learning starts from the first guess.
        self.last.weight.data *= 0.1

    def forward(self, table: Tensor, first_guess: Tensor) -> Tensor:
        """Columns for low, median and high: the lesser of the demand and of what a full night sells."""
        signal = self.first((table.float() - self.centre) / self.size)
        for layer in self.layers:
            signal = signal + layer(signal)
        answers = self.last(signal).float()
        demand = _quantiles(first_guess + 0.2 * answers[:, 0], answers[:, 1:3])
        ceiling = _quantiles(1 + 0.1 * answers[:, 3], answers[:, 4:])
        return demand - softplus(demand - ceiling, beta=40)

    def loss(self, examples: Examples) -> Tensor:
        """The quantile loss. For the median that is the absolute error."""
        quantiles = self(examples.table, examples.first_guess)
        possible = torch.minimum(quantiles.clamp(min=0), examples.capacity[:, None])
        # An impossible answer is cut off in use. It still costs a little, so that it can be unlearnt.
        errors = examples.sold[:, None] - torch.lerp(quantiles, possible, 0.9)
        losses = torch.maximum(_QUANTILES * errors, (_QUANTILES - 1) * errors)
        return ((losses * _IMPORTANCE).sum(dim=1) * examples.weight).mean()


def _quantiles(median: Tensor, widths: Tensor) -> Tensor:
    below, above = 0.2 * softplus(widths - 1).T
    return torch.stack([median - below, median, median + above], dim=1)


def stored_network(path: Path = WEIGHTS) -> Network:
    weights = load_file(path)
    network = Network(len(weights["centre"]))
    network.load_state_dict(weights)
    return network


def store(network: Network, path: Path) -> None:
    weights = {name: values.half() for name, values in network.state_dict().items()}
    save_file(weights, path, metadata={"learnt_from": "simulated hotels only"})
