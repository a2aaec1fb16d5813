"""Times `resort import_reservations` on a file and on ten copies of its rows, each into an empty SQLite.

python -m benchmarks.importing algarve_resort.csv
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO

MAX_SECONDS = 30
MAX_MEGABYTES = 500
MAX_RATIO = 12
RESORT = [sys.executable, "-m", "resort"]
SETUP = [
    "setup",
    "--name=Benchmark",
    "--time-zone=UTC",
    "--currency=EUR",
    "--country=PT",
    "--manager=benchmark",
]


def measure(arguments: list[str], env: dict[str, str], output: IO[str] | None = None) -> tuple[float, float]:
    """Seconds, and peak memory in MB. What the command prints goes to `output`."""
    started = time.monotonic()
    process = subprocess.Popen(
        [*RESORT, *arguments], env=env, stdout=output or subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"resort {' '.join(arguments)} failed")
    return time.monotonic() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def import_copies(source: Path, copies: int) -> tuple[float, float]:
    """The reference must be the file's first column."""
    header, *rows = source.read_text(encoding="utf-8").splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "reservations.csv"
        with path.open("w", encoding="utf-8") as file:
            file.write(header)
            file.writelines(f"{copy}-{row}" for copy in range(copies) for row in rows)
        env = os.environ | {"RESORT_HOME": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        setup = [*RESORT, *SETUP, f"--rooms=A=1-{187 * copies}"]
        subprocess.run(
            setup, env=env, input=os.urandom(12).hex(), text=True, check=True, stdout=subprocess.DEVNULL
        )
        seconds, megabytes = measure(["import_reservations", str(path)], env)
        print(f"{len(rows) * copies:>9,} rows  {seconds:6.1f} s  {megabytes:5.0f} MB")
        return seconds, megabytes


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    (once, memory), (tenfold, _) = (import_copies(Path(sys.argv[1]), copies) for copies in (1, 10))
    print(f"Ten times the rows take {tenfold / once:.1f} times as long.")
    if once > MAX_SECONDS or memory > MAX_MEGABYTES or tenfold > MAX_RATIO * once:
        sys.exit(f"Over a limit: {MAX_SECONDS} s, {MAX_MEGABYTES} MB, or {MAX_RATIO} times.")
