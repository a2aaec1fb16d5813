"""How long work tells whoever watches how far it has come."""

from collections.abc import Callable

# Told what is being done, and the share of that stage that is complete.
Progress = Callable[[str, float], None]


def no_progress(stage: str, share: float) -> None:
    """For callers with nobody watching."""
