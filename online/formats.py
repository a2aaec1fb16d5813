from resort_core.formats import LANGUAGES  # TRANSITION

__all__ = ["LANGUAGES"]
