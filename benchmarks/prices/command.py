"""Measures the prices. Exits with status 1 if a required figure is missed."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.prices import network_report
from benchmarks.prices.automatic import SETTINGS, automatic
from benchmarks.prices.ceiling import ceiling
from benchmarks.prices.instances import read_instances
from benchmarks.prices.market import report as market_report
from forecasting.methods.prices.proposals import Response
from forecasting.methods.prices.response import elasticity_of

PROCESSES = 2
_MOST_PATHS = 100_000
CONTEST = market_report.Contest(
    automatic, ceiling, elasticity_of(Response(SETTINGS.loss_percent)), SETTINGS.room_cost
)


def _network(given: Namespace, pool: Executor) -> list[str]:
    try:
        instances = read_instances(given.folder)
    except (OSError, EOFError, LookupError, ValueError) as error:
        return [f"The instances in {given.folder} cannot be read: {error}"]
    results = list(network_report.measure(instances, given.paths, pool))
    print(network_report.report(results), end="\n\n")
    return list(network_report.misses(results))


# Each part prints its report, and returns the required figures that it missed.
PARTS: dict[str, Callable[[Namespace, Executor], list[str]]] = {
    "network": _network,
    "market": partial(market_report.run, CONTEST),
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    given = parser.parse_args(arguments)
    if not 2 <= given.paths <= _MOST_PATHS:
        parser.error(f"--paths must be from 2 to {_MOST_PATHS}")
    with ProcessPoolExecutor(PROCESSES, get_context("spawn")) as pool:
        missed = [miss for part in given.parts for miss in PARTS[part](given, pool)]
    if missed:
        sys.exit("\n".join(["Missed:", *missed]))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m benchmarks.prices", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="has published.csv and the instances")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="default: all")
    parser.add_argument(
        "--paths", type=int, default=network_report.PATHS, help="for each instance (default: %(default)s)"
    )
    market_report.add_arguments(parser)
    return parser
