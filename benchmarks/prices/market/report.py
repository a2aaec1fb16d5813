"""Runs two policies against the baseline over many seeds, and says which required figures they miss."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import partial
from itertools import product

import pandas as pd

from benchmarks.prices.market.hotel import BUSY, QUIET, Hotel
from benchmarks.prices.market.loop import baseline, draw_market, play
from benchmarks.prices.market.policy import Policy
from benchmarks.prices.market.truth import Truth

HOTELS = {hotel.name: hotel for hotel in (QUIET, BUSY)}
ASSUMED = "assumed"
# The true elasticity, as a multiple of the assumed one.
RESPONSES = {ASSUMED: 1.0, "half": 0.5, "twice": 2.0}
FIRST_REPORT_SEED = 1000

MIN_SEEDS = 10
# In per cent.
MIN_GAP_CLOSED = 50
MAX_LOSS = 1


@dataclass(frozen=True)
class Contest:
    """Each run makes its policies anew, in another process, so these must be a module's own callables."""

    automatic: Callable[[], Policy]
    ceiling: Callable[[Truth], Policy]
    assumed_elasticity: float
    cost: float


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seeds", type=int, default=MIN_SEEDS, choices=range(1, 101), metavar="1..100")
    parser.add_argument("--development", action="store_true", help="other seeds than those of the report")
    parser.add_argument("--hotels", nargs="+", choices=HOTELS, default=list(HOTELS))
    parser.add_argument("--responses", nargs="+", choices=RESPONSES, default=list(RESPONSES))
    parser.add_argument(
        "--every", type=int, default=7, choices=range(1, 61), metavar="1..60", help="days between decisions"
    )


def run(contest: Contest, options: Namespace, pool: Executor) -> list[str]:
    """Prints the report, and returns what it misses."""
    first = 0 if options.development else FIRST_REPORT_SEED
    seeds = range(first, first + options.seeds)
    markets = list(product([HOTELS[name] for name in options.hotels], options.responses, seeds))
    rows = []
    for done, outcomes in enumerate(pool.map(partial(_trial, contest, options.every), markets), 1):
        rows += outcomes
        print(f"{done} of {len(markets)} markets", end="\r", flush=True)

    table = summary(pd.DataFrame(rows))
    print(
        f"Simulated, not real gains. Seeds {seeds[0]} to {seeds[-1]}, a decision every {options.every} days, "
        f"assumed elasticity {contest.assumed_elasticity:.2f}, cost of a room night {contest.cost:g}.\n"
        "Margin is revenue less that cost. Gains are over the baseline, and ± is a standard error."
    )
    print(table.to_string(na_rep="", float_format="{:,.2f}".format))
    return list(misses(table, len(seeds)))


def _trial(contest: Contest, every: int, which: tuple[Hotel, str, int]) -> list[dict[str, object]]:
    hotel, response, seed = which
    market = draw_market(hotel, seed, contest.assumed_elasticity * RESPONSES[response], contest.cost)
    outcomes = {"baseline": baseline(market), "automatic": play(market, contest.automatic(), every)}
    if response == ASSUMED:
        outcomes["ceiling"] = play(market, contest.ceiling(market.truth), every)
    return [
        {"hotel": hotel.name, "response": response, "seed": seed, "policy": policy, **asdict(outcome)}
        for policy, outcome in outcomes.items()
    ]


def summary(outcomes: pd.DataFrame) -> pd.DataFrame:
    """A row for each hotel, response and policy. Policies are compared seed by seed."""
    table = {}
    for market, runs in outcomes.groupby(["hotel", "response"], sort=False):
        policies = {policy: each.set_index("seed") for policy, each in runs.groupby("policy", sort=False)}
        fixed = policies["baseline"]
        for policy, each in policies.items():
            row = {
                "Margin": each.margin.mean(),
                "Revenue": each.revenue.mean(),
                "Occupied %": 100 * each.occupancy.mean(),
                "Full nights %": 100 * each.full_nights.mean(),
            }
            gain = each.margin - fixed.margin
            if policy != "baseline":
                row |= _percentage("Gain", gain, fixed.margin)
                row |= _percentage("Revenue gain", each.revenue - fixed.revenue, fixed.revenue)
            if policy == "automatic" and "ceiling" in policies:
                row |= _percentage("Gap closed", gain, policies["ceiling"].margin - fixed.margin)
            table[(*market, policy)] = row
    return pd.DataFrame(list(table.values()), index=pd.MultiIndex.from_tuples(list(table)))


def _percentage(name: str, part: "pd.Series[float]", whole: "pd.Series[float]") -> dict[str, float]:
    """The ratio of the means, with its error by the delta method. Nothing is a share of a negative gap."""
    mean = whole.mean() if whole.mean() > 0 else float("nan")
    ratio = part.mean() / mean
    error = (part - ratio * whole).std() / len(part) ** 0.5 / mean
    return {f"{name} %": 100 * ratio, f"{name} ±": 100 * error}


def misses(table: pd.DataFrame, seeds: int) -> Iterator[str]:
    if seeds < MIN_SEEDS:
        yield f"The figures need {MIN_SEEDS} seeds, and rest on {seeds}."
    for (hotel, response, policy), row in zip(table.index, table.to_dict("records"), strict=True):
        if policy != "automatic":
            continue
        if response != ASSUMED:
            if row["Gain %"] < -MAX_LOSS:
                yield f"{hotel}, {response} the response: loses {-row['Gain %']:.2f}%, over {MAX_LOSS}%."
        elif pd.isna(row["Gap closed %"]):
            yield f"{hotel}: the ceiling does not beat the baseline."
        elif row["Gap closed %"] < MIN_GAP_CLOSED:
            yield f"{hotel}: closes {row['Gap closed %']:.1f}% of the gap, under {MIN_GAP_CLOSED}%."
