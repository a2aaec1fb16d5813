"""The channels' part of `make bench`. It is here because it needs the tests' stand-in portals."""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

# Takes a real property's servers and folders out of the environment.
import tests.settings  # noqa: F401
from tests.channel_benchmark.measures import Measures
from tests.faults.deployments import embedded, production
from tests.support.fake_alpinebits import fake_alpinebits
from tests.support.fake_channex import fake_channex

LONGEST_DELAY = 15
variables = {"API_RATE": "1000000", "CALENDAR_NETWORKS": "127.0.0.1"}
is_too_slow = False
for deployment in (production, embedded):
    with (
        tempfile.TemporaryDirectory(prefix="resort-channels-") as folder,
        fake_channex() as channex,
        fake_alpinebits(time.monotonic, takes_gzip=True) as alps,
        deployment(Path(folder), variables, Random(0)) as site,
    ):
        measures = Measures(site, channex, alps)
        print(f"{deployment.__name__:52}{'Channex':>12}{'AlpineBits':>12}")
        for name in ("going_live", "year_of_prices", "sale_to_portal", "cost_for_a_sale"):
            for figure, pair in getattr(measures, name)().items():
                label = f"{name.replace('_', ' ')}: {figure}"
                print(f"{label:52}{pair[0]:12.1f}{pair[1]:12.1f}", flush=True)
                is_too_slow |= figure in ("longest, s", "a sale meanwhile, s") and max(pair) > LONGEST_DELAY
sys.exit(f"A sale took over {LONGEST_DELAY} s to reach a portal." if is_too_slow else 0)
