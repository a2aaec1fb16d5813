"""How many examples the slowest random tests take."""

import os


def examples(on_sqlite):
    """PostgreSQL repeats the same ones, and slower. A third of them shows whatever differs there."""
    return max(on_sqlite // 3, 1) if os.environ.get("TEST_DATABASE") == "postgresql" else on_sqlite
