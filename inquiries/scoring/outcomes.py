"""Which requests can be learnt from: those that have booked or have had the time to."""

import pandas as pd

_DEFAULT_WAIT = pd.Timedelta(days=14)
_MIN_BOOKINGS = 20


def settled_outcomes(requests: pd.DataFrame, now: pd.Timestamp) -> "pd.Series[bool]":
    """Whether each request was booked, for those whose outcome could be told at `now`.

    A request that nobody answered is no guest's refusal. Young requests are left out whether
    booked or not: counting only their quick bookings would raise every chance.
    """
    booked = requests.booked_at < now
    waits = (requests.booked_at - requests.received_at)[booked]
    wait = _DEFAULT_WAIT
    if len(waits) >= _MIN_BOOKINGS:
        wait = pd.Timedelta(seconds=waits.dt.total_seconds().quantile(0.95))
    is_decided = booked | (requests.answered_at < now)
    is_old_enough = requests.received_at < now - wait
    return booked[is_decided & is_old_enough]
