"""Production settings, plus the floor's URL and a count of each request's queries."""

from resort.settings import *  # noqa: F403
from resort.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.probes"
MIDDLEWARE.insert(0, "benchmarks.probes.count_queries")
