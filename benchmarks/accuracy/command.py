"""Backtests the hotels of FOLDER/panel.csv. Exits with status 1 if a required figure is missed."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import django

from benchmarks.accuracy.panel import PARTS, Trial, read_panel
from benchmarks.accuracy.report import misses, report
from benchmarks.accuracy.trials import OWN_ORIGINS, Result, run
from forecasting.methods.backtest_methods import METHODS
from resort.management.backtests import write_predictions
from resort_core.refusals import Refusal

PROCESSES = 2


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    given = parser.parse_args(arguments)
    try:
        panel = read_panel(given.folder)
        trials = _chosen(panel, given)
        if given.out:
            given.out.mkdir(parents=True, exist_ok=True)
    except KeyError as error:
        parser.error(f"panel.csv has no column {error}")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    results = []
    missed = []
    for outcome in _outcomes(trials, given.method):
        if isinstance(outcome, str):
            missed.append(outcome)
            continue
        results.append(outcome)
        if given.out:
            write_predictions(outcome.predictions, given.out / f"{_label(outcome.trial)}.csv")
    print(*report(results), sep="\n\n")
    missed += misses(results, hotels_in_panel=len({trial.name for trial in panel}))
    if missed:
        sys.exit("\n".join(["", "Missed:", *missed]))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument(
        "--hotels", nargs="+", metavar="NAME", help="files' names, without .csv (default: all)"
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument("--method", choices=METHODS, default="auto", metavar="NAME", help="default: auto")
    parser.add_argument("--out", type=Path, metavar="DIR", help="a folder for each hotel's predictions")
    return parser


def _chosen(panel: list[Trial], given: Namespace) -> list[Trial]:
    names = list(dict.fromkeys(trial.name for trial in panel))
    hotels = given.hotels or names
    if unknown := [name for name in hotels if name not in names]:
        raise ValueError(f"there is no hotel {unknown[0]}. There are: {', '.join(names)}")
    trials = []
    for trial in panel:
        parts = tuple(part for part in trial.parts if part in given.parts)
        if parts and trial.name in hotels:
            trials.append(replace(trial, parts=parts))
    if not trials:
        raise ValueError("none of those parts is measured on those hotels")
    if absent := [trial.path for trial in trials if not trial.path.is_file()]:
        raise ValueError(f"there is no file {absent[0]}")
    if given.out and any(given.out.resolve() == trial.path.parent.resolve() for trial in panel):
        raise ValueError("--out names a folder of the data, whose files it would overwrite")
    return trials


def _outcomes(trials: list[Trial], method: str) -> Iterator[Result | str]:
    """Each trial's result, or why it failed. One failure does not stop the others."""
    with ProcessPoolExecutor(PROCESSES, get_context("spawn"), initializer=django.setup) as pool:
        futures = [pool.submit(_outcome, trial, method) for trial in trials]
        for number, (trial, future) in enumerate(zip(trials, futures, strict=True), start=1):
            yield future.result()
            print(f"{number} of {len(trials)}: {_label(trial)}", file=sys.stderr)


def _outcome(trial: Trial, method: str) -> Result | str:
    try:
        return run(trial, method)
    except (Refusal, ValueError) as error:
        return f"{_label(trial)}: {method} failed: {error}"


def _label(trial: Trial) -> str:
    part = trial.parts[0]
    return f"{trial.name}_{part}" if part in OWN_ORIGINS else trial.name
