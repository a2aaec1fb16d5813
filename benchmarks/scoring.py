"""Times the nightly job and the comparison on 57,000 simulated requests, on SQLite.

python -m benchmarks.scoring
"""

import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.importing import RESORT, SETUP, measure

REQUESTS = 57_000
MAX_SECONDS = 180
MAX_MEGABYTES = 2000
_COMPARE = "from inquiries.scorer_runs import compare; assert compare(lambda *stage: None).findings"
_SOURCES = {"portal": 0.04, "website": 0.1, "e-mail": 0.13, "phone": 0.2}


def simulated_requests() -> Iterator[dict[str, object]]:
    """Three years of them, each with a message of 60 words."""
    random = Random(0)
    now = datetime.now(UTC).replace(microsecond=0, tzinfo=None)
    words = ["".join(random.choices("abcdefghilmnorstu", k=6)) for _ in range(5000)]
    for index in range(REQUESTS):
        received = now - timedelta(minutes=27 * (REQUESTS - index) + 120)
        arrival = received.date() + timedelta(random.randint(3, 200))
        source = random.choice(list(_SOURCES))
        booked = received + timedelta(hours=random.randint(2, 96))
        yield {
            "reference": index,
            "received_at": received,
            "email": f"guest{random.randrange(REQUESTS)}@example.com",
            "arrival": arrival,
            "departure": arrival + timedelta(random.randint(2, 14)),
            "adults": random.randint(1, 4),
            "children_ages": "; ".join(str(random.randint(0, 17)) for _ in range(random.randint(0, 2))),
            "country": random.choice(("DE", "IT", "AT", "CH", "NL", "GB")),
            "language": random.choice(("de", "it", "en")),
            "source": source,
            "message": " ".join(random.choices(words, k=60)),
            "answered_at": received + timedelta(hours=1),
            "booked_at": booked if booked < now and random.random() < _SOURCES[source] else "",
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "inquiries.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(next(simulated_requests())))
            writer.writeheader()
            writer.writerows(simulated_requests())
        env = os.environ | {"RESORT_HOME": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        setup = [*RESORT, *SETUP, "--rooms=A=1-100"]
        subprocess.run(
            setup, env=env, input=os.urandom(12).hex(), text=True, check=True, stdout=subprocess.DEVNULL
        )
        measure(["import_inquiries", str(path)], env)
        steps = {
            "First nightly job": ["nightly"],
            "Comparison": ["shell", "-c", _COMPARE],
            "Nightly job": ["nightly"],
        }
        for name, arguments in steps.items():
            seconds, megabytes = measure(arguments, env)
            print(f"{name:<18} {seconds:6.1f} s  {megabytes:5.0f} MB", flush=True)
            if arguments == ["nightly"] and (seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES):
                sys.exit(f"Over a limit: {MAX_SECONDS} s or {MAX_MEGABYTES} MB.")
