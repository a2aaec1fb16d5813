"""When there are too few settled requests to learn from, and the chance that each then gets."""

import numpy as np
import pandas as pd

# With no history, one request in ten is taken to book. That guess weighs as much as 20 requests.
PRIOR = 0.1
PRIOR_WEIGHT = 20

MIN_REQUESTS = 200
MIN_PER_OUTCOME = 25
# The history is cut into this many stretches of time, and each is held out in turn.
STRETCHES = 5
FEWEST_TO_JUDGE = 10


def base_rate_of(bookings: int, requests: int) -> float:
    """The share of the settled requests that booked, drawn towards the guess while they are few."""
    return (bookings + PRIOR * PRIOR_WEIGHT) / (requests + PRIOR_WEIGHT)


def is_enough(booked: "pd.Series[bool]") -> bool:
    """Whichever stretch of time is held out, both outcomes must remain to learn from."""
    held_out = (booked.drop(booked.index[rows]) for rows in np.array_split(np.arange(len(booked)), STRETCHES))
    return (
        len(booked) >= MIN_REQUESTS
        and count_of_rarer_outcome(booked) >= MIN_PER_OUTCOME
        and min(map(count_of_rarer_outcome, held_out)) >= FEWEST_TO_JUDGE
    )


def count_of_rarer_outcome(booked: "pd.Series[bool]") -> int:
    return int(min(booked.sum(), (~booked).sum()))
