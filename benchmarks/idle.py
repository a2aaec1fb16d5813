"""What `resort serve` uses while nobody does anything, and how soon it scores a request. Linux only.

python -m benchmarks.idle FOLDER
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.request import Request, urlopen

MAX_CORE_SHARE = 0.03
MAX_MEGABYTES = 700
MAX_SCORING_SECONDS = 10
_IDLE_SECONDS = 120
_REQUESTS = 6
_NEW_REQUEST = (
    "import time; from inquiries.inquiry_edits import record_inquiry; "
    "record_inquiry(guest='by_hand', source='phone'); time.sleep(0.5)"
)
_PAGES = ("", "inquiries/", "forecast/", "tape/data/", "availability/", "reservations/", "book/en/")


def family(pid: int) -> list[int]:
    """The process and all its descendants."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = [int(child) for task in tasks for child in (task / "children").read_text().split()]
    return [pid, *(member for child in children for member in family(child))]


def cpu_seconds(pid: int) -> float:
    """With that of its children that have ended, so that restarts count."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    """The proportional set size, in which shared pages count once over all processes."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def wait_for_row(database: sqlite3.Connection, query: str) -> float:
    deadline = time.monotonic() + 600
    while not (row := database.execute(query).fetchone()):
        if time.monotonic() > deadline:
            sys.exit(f"Nothing came of: {query}")
        time.sleep(0.1)
    return float(row[0])


def scoring_seconds(database: sqlite3.Connection, env: dict[str, str]) -> float:
    subprocess.run([sys.executable, "-m", "resort", "shell", "-v0", "-c", _NEW_REQUEST], env=env, check=True)
    return wait_for_row(
        database,
        "SELECT (julianday(scored_at) - julianday(received_at)) * 86400 FROM inquiries_inquiry "
        "WHERE id = (SELECT max(id) FROM inquiries_inquiry) AND scored_at IS NOT NULL",
    )


def use(url: str, database: sqlite3.Connection, env: dict[str, str]) -> list[float]:
    """A night's training, pages and requests, so that every process has loaded what it will."""
    run = "from resort.workflows.nightly_schedule import request_run; request_run(reason='Benchmark')"
    subprocess.run([sys.executable, "-m", "resort", "shell", "-v0", "-c", run], env=env, check=True)
    wait_for_row(database, "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM core_job WHERE finished_at IS NULL)")
    [session] = database.execute("SELECT session_key FROM django_session").fetchone()
    for page in _PAGES * 12:
        urlopen(Request(url + page, headers={"Cookie": f"resort_session={session}"})).read()
    return [scoring_seconds(database, env) for _ in range(_REQUESTS)]


def measure(folder: str, home: str) -> bool:
    env = os.environ | {"RESORT_HOME": home, "DATABASE_URL": "", "REDIS_URL": ""}
    env["DJANGO_SETTINGS_MODULE"] = "resort.settings"
    loading = [sys.executable, "-m", "benchmarks.loading", folder, "1", "1"]
    subprocess.run(loading, env=env, check=True, stdout=subprocess.DEVNULL)
    serve = [sys.executable, "-m", "resort", "serve", "--port=0"]
    with (
        subprocess.Popen(serve, env=env, stdout=subprocess.PIPE, text=True) as server,
        closing(sqlite3.connect(Path(home) / "resort.sqlite3")) as database,
    ):
        try:
            assert server.stdout
            url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            scoring = use(url, database, env)
            time.sleep(15)
            before = family(server.pid)
            used = sum(map(cpu_seconds, before))
            time.sleep(_IDLE_SECONDS)
            after = family(server.pid)
            core_share = (sum(map(cpu_seconds, after)) - used) / _IDLE_SECONDS
            memory = [round(megabytes(pid)) for pid in after]
        finally:
            server.terminate()
    print(f"Idle: {core_share:.1%} of a core, {sum(memory)} MB in {len(after)} processes {memory}")
    print(f"Processes started meanwhile: {len(set(after) - set(before))}")
    print("Seconds until a request is scored:", ", ".join(f"{seconds:.1f}" for seconds in scoring))
    return (
        core_share <= MAX_CORE_SHARE and sum(memory) <= MAX_MEGABYTES and max(scoring) <= MAX_SCORING_SECONDS
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        if not measure(sys.argv[1], scratch):
            sys.exit(f"Over a limit: {MAX_CORE_SHARE:.0%}, {MAX_MEGABYTES} MB or {MAX_SCORING_SECONDS} s.")
