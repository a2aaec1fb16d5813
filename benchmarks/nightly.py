"""Times the nightly job on the Algarve history, and with ten times the rooms and bookings, on SQLite.

python -m benchmarks.nightly FOLDER
"""

import os
import re
import subprocess
import sys
import tempfile

from benchmarks.importing import measure

MAX_SECONDS = 300
MAX_MEGABYTES = 2000
MAX_RATIO = 10
MAX_SECONDS_FOR_PRICES = 60
_LATE_SUMMER = "2017-08-01"


def nightly(folder: str, copies: int) -> tuple[float, float, float]:
    """The job's seconds and megabytes, and the seconds of its price recommendations."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as steps:
        env = os.environ | {"RESORT_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
        env["DJANGO_SETTINGS_MODULE"] = "resort.settings"
        loading = [sys.executable, "-m", "benchmarks.loading", folder, "1", str(copies), _LATE_SUMMER]
        subprocess.run(loading, env=env, check=True, stdout=subprocess.DEVNULL)
        seconds, megabytes = measure(["nightly"], env, steps)
        steps.seek(0)
        [(for_prices, note)] = re.findall(r"Price recommendations \(([\d.]+) s\): (.*)", steps.read())
    print(f"{copies:>2} times the bookings  {seconds:6.1f} s  {megabytes:5.0f} MB")
    print(f"   of which for prices {for_prices:>6} s  {note}", flush=True)
    return seconds, megabytes, float(for_prices)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    *once, for_prices = nightly(sys.argv[1], 1)
    *tenfold, _ = nightly(sys.argv[1], 10)
    is_in_proportion = all(more <= MAX_RATIO * less for more, less in zip(tenfold, once, strict=True))
    if once[0] > MAX_SECONDS or once[1] > MAX_MEGABYTES or not is_in_proportion:
        sys.exit(f"Over a limit: {MAX_SECONDS} s, {MAX_MEGABYTES} MB, or {MAX_RATIO} times.")
    if for_prices > MAX_SECONDS_FOR_PRICES:
        sys.exit(f"The price recommendations take over {MAX_SECONDS_FOR_PRICES} s.")
