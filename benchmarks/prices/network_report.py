"""The optimiser's revenue on the network instances, beside the published figures."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from benchmarks.prices.instances import Instance
from benchmarks.prices.network_sales import SOLVES, Policy, linear_bid_prices, request_paths, revenues
from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.bid_prices import bid_prices
from forecasting.methods.prices.network import linear_plan

PATHS = 1000
REQUIRED_SHARE = 0.98
_FIRST_SEED = 2009
_PATHS_PER_SOLVE = 50


@dataclass(frozen=True)
class Result:
    instance: Instance
    linear_bound: float
    # Each path's revenue.
    optimiser: Floats
    linear: Floats


def measure(instances: Sequence[Instance], paths: int, pool: Executor) -> Iterator[Result]:
    for seed, instance in enumerate(instances, start=_FIRST_SEED):
        asked = request_paths(instance.network, paths, seed)
        batches = np.split(asked, range(_PATHS_PER_SOLVE, paths, _PATHS_PER_SOLVE))
        policies: list[Policy] = [bid_prices, linear_bid_prices]
        earned = [pool.map(partial(revenues, instance.network, policy), batches) for policy in policies]
        optimiser, linear = (np.concatenate(list(parts)) for parts in earned)
        yield Result(instance, linear_plan(instance.network).revenue, optimiser, linear)


def report(results: Sequence[Result]) -> str:
    lines = [
        f"{len(results[0].optimiser):,} paths each, solved {SOLVES} times. A tie is accepted. "
        "± is one standard error.",
        "",
        "| Instance | DLP bound | LR bound | LR, published | Resort | Share of LR | DLP | Share of LR |",
        "|---|--:|--:|--:|--:|--:|--:|--:|",
    ]
    for result in results:
        instance = result.instance
        known = (result.linear_bound, instance.relaxed_bound, instance.best_published)
        cells = [f"`{instance.name}`", *(f"{figure:,.0f}" for figure in known)]
        for earned in (result.optimiser, result.linear):
            cells.append(f"{earned.mean():,.0f} ± {_standard_error(earned):.0f}")
            cells.append(f"{earned.mean() / instance.best_published:.1%}")
        lines.append(f"| {' | '.join(cells)} |")
    optimiser = _mean_share([result.optimiser / result.instance.best_published for result in results])
    linear = _mean_share([result.linear / result.instance.best_published for result in results])
    return "\n".join([*lines, f"| Mean | | | | | {optimiser} | | {linear} |"])


def misses(results: Sequence[Result]) -> Iterator[str]:
    for result in results:
        instance = result.instance
        if round(result.linear_bound) != instance.linear_bound:
            yield f"{instance.name}: the DLP bound is not the published {instance.linear_bound:,.0f}"
        if max(result.optimiser.mean(), result.linear.mean()) > instance.relaxed_bound:
            yield f"{instance.name}: a mean is above the LR bound, which no policy can beat"
    share = np.mean([result.optimiser.mean() / result.instance.best_published for result in results])
    if share < REQUIRED_SHARE:
        yield f"The mean share of LR is {share:.1%}, and must be {REQUIRED_SHARE:.0%}"


def _mean_share(shares: list[Floats]) -> str:
    # Each instance has a seed of its own, so their errors are independent.
    error = np.linalg.norm([_standard_error(each) for each in shares]) / len(shares)
    return f"{np.mean(shares):.1%} ± {100 * error:.1f}"


def _standard_error(values: Floats) -> float:
    return float(values.std(ddof=1) / np.sqrt(len(values)))
