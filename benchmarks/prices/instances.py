"""Topaloglu's airline networks, read as the product's `Network`, with the figures that he published."""

import csv
import gzip
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csc_array

from forecasting.methods.prices.network import Network

_HUB = "0"
# A request is written as `[ from to class ] chance`.
_WORDS_PER_REQUEST = 6


@dataclass(frozen=True)
class Instance:
    name: str
    network: Network
    # Bounds on any policy's mean revenue: from the linear program, and from Lagrangian relaxation.
    linear_bound: float
    relaxed_bound: float
    # The mean revenue of the paper's best policy, LR.
    best_published: float


def read_instances(folder: Path) -> list[Instance]:
    with (folder / "published.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [
        Instance(
            name=row["instance"],
            network=read_network(folder / f"{row['instance']}.txt.gz"),
            linear_bound=float(row["bound_dlp"]),
            relaxed_bound=float(row["bound_lr"]),
            best_published=float(row["lr"]),
        )
        for row in rows
    ]


def read_network(path: Path) -> Network:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        lines = iter([line.split() for line in file if line.strip() and not line.startswith("#")])
    try:
        periods = int(next(lines)[0])
        legs = [next(lines) for _ in range(int(next(lines)[0]))]
        products = [next(lines) for _ in range(int(next(lines)[0]))]
        chances = [_chances(next(lines)) for _ in range(periods)]
    except StopIteration:
        raise ValueError(f"{path} ends too early") from None
    # Every journey goes through the hub.
    routes = [([start, _HUB], [_HUB, end]) for start, end, *_ in products]
    return Network(
        capacity=np.array([int(leg[2]) for leg in legs]),
        uses=csc_array([[float(leg[:2] in route) for route in routes] for leg in legs]),
        fares=np.array([float(product[3]) for product in products]),
        requests=np.array([[period[tuple(product[:3])] for product in products] for period in chances]),
        has_single_requests=True,
    )


def _chances(line: list[str]) -> dict[tuple[str, ...], float]:
    starts = range(1, len(line), _WORDS_PER_REQUEST)
    return {tuple(line[start + 1 : start + 4]): float(line[start + 5]) for start in starts}
