"""`make faults`"""

import argparse
import sys
import tempfile
from pathlib import Path

# Takes a real property's servers and folders out of the environment.
import tests.settings  # noqa: F401
from tests.faults.deployments import embedded, production
from tests.faults.run import run

parser = argparse.ArgumentParser(prog="make faults")
parser.add_argument("--rounds", type=int, default=8, help="how often each fault strikes (8)")
parser.add_argument("--seed", type=int, default=0)
given, has_failed = parser.parse_args(), False
for deployment in (production, embedded):
    with tempfile.TemporaryDirectory(prefix="resort-faults-") as folder:
        figures, wrongs = run(deployment, Path(folder), rounds=given.rounds, seed=given.seed)
        print(f"{deployment.__name__}:", ", ".join(f"{count:,} {name}" for name, count in figures.items()))
        if wrongs:
            has_failed = True
            print(*wrongs, (Path(folder) / "services.log").read_text()[-5000:], sep="\n")
sys.exit(has_failed)
