"""`make pretrain`: teaches the network on simulated hotels alone, and stores its weights."""

import argparse
from pathlib import Path

import numpy as np
import torch
from joblib import Parallel, delayed
from numpy.random import Generator
from rich.progress import track

from forecasting.methods.booking_history import HORIZON, YEAR, Floats, Integers
from forecasting.methods.pretrained.hotel_curves import NEIGHBOURS, HotelCurves
from forecasting.methods.pretrained.inputs import FEWEST_CURVES, FURTHEST_READ, inputs
from forecasting.methods.pretrained.network import WEIGHTS, Examples, Network, store
from forecasting.methods.simulation.hotel import simulated_hotel
from forecasting.methods.simulation.noise import between

# Each hotel is asked about so many nights, at one lead from each range.
_NIGHTS = 48
_RANGES_OF_LEADS = ((1, 9), (7, 25), (20, 50), (40, 91), (60, HORIZON + 1))
_BATCH = 1024
_LEARNING_RATE = 0.0025


def simulated_examples(seeds: range) -> Examples:
    """The tables are kept at half precision: they take gigabytes."""
    hotels = Parallel(n_jobs=-1, return_as="generator")(delayed(_examples)(seed) for seed in seeds)
    table = figures = np.zeros(0)
    count = 0
    for rows, their_figures in filter(None, track(hotels, "Simulating hotels", total=len(seeds))):
        if not count:
            most = len(seeds) * len(_RANGES_OF_LEADS) * _NIGHTS
            table = np.empty((most, rows.shape[1]), np.float16)
            figures = np.empty((most, their_figures.shape[1]), np.float32)
        table[count : count + len(rows)] = rows
        figures[count : count + len(rows)] = their_figures
        count += len(rows)
    return Examples(torch.from_numpy(table[:count]), *torch.from_numpy(figures[:count]).T)


def _examples(seed: int) -> tuple[Floats, Floats] | None:
    """One hotel's table, and a column for each further field of `Examples`."""
    random = np.random.default_rng(seed)
    hotel = simulated_hotel(random)
    tables = []
    figures = []
    for leads in _RANGES_OF_LEADS:
        lead = int(between(random, *leads))
        nights = _asked_nights(random, hotel, lead)
        if len(nights):
            found = inputs(hotel, nights, lead)
            tables.append(found.table.astype(np.float16))
            figures.append([found.scale, found.first_guess, hotel.capacity[nights], hotel.sold[nights]])
    if not tables:
        return None
    scale, first_guess, capacity, sold = np.hstack(figures)
    # Each hotel counts alike, whether it is easy to forecast or hard.
    weight = scale / (np.abs(sold - first_guess).mean() + 0.02 * hotel.rooms)
    return np.vstack(tables), np.column_stack([first_guess / scale, capacity / scale, sold / scale, weight])


def _asked_nights(random: Generator, hotel: HotelCurves, lead: int) -> Integers:
    nights = np.flatnonzero(hotel.capacity[:-NEIGHBOURS] > 0)
    origins = nights - lead
    first_origin = hotel.has_curve.argmax() + FEWEST_CURVES
    nights = nights[(origins >= first_origin) & (origins < hotel.length - FURTHEST_READ)]
    # Every simulated hotel has a first year, but most real ones are past it.
    chances = np.where(nights - lead < YEAR, 0.5, 1)
    return random.choice(nights, _NIGHTS, p=chances / chances.sum()) if len(nights) else nights


def pretrained(examples: Examples, steps: int) -> Network:
    torch.manual_seed(0)
    network = Network(examples.table.shape[1])
    sample = examples.table[::50].float()
    network.centre.copy_(sample.mean(dim=0))
    network.size.copy_(sample.std(dim=0) + 0.1)
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    # Half precision is three times as fast where the processor has it, and far slower elsewhere.
    is_halved = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    for _ in track(range(steps), "Training"):
        batch = examples.only(torch.randint(len(examples.sold), (_BATCH,)))
        with torch.autocast("cpu", torch.bfloat16, enabled=is_halved):
            loss = network.loss(batch)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hotels", type=int, default=34_000)
    parser.add_argument("--steps", type=int, default=70_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    given = parser.parse_args()
    store(pretrained(simulated_examples(range(given.hotels)), given.steps), given.out)
    print(f"Stored {given.out}: {given.out.stat().st_size / 1e6:.1f} MB, learnt from simulated hotels.")


if __name__ == "__main__":
    main()
