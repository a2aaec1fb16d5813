"""The plan and the boards that a new property starts with, and those boards' names in each language."""

from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from reservations.models import Board, RatePlan

STANDARD_BOARDS = {
    "RO": (gettext_noop("Room only"), ()),
    "BB": (gettext_noop("Breakfast"), ("breakfast",)),
    "HB": (gettext_noop("Half board"), ("breakfast", "dinner")),
    "FB": (gettext_noop("Full board"), ("breakfast", "lunch", "dinner")),
    "AI": (gettext_noop("All inclusive"), ("breakfast", "lunch", "dinner")),
}


def standard_translation(text: str, language: str) -> str:
    """A standard board's name in that language. Any other text comes back as it is."""
    if all(text != name for name, _ in STANDARD_BOARDS.values()):
        return text
    with translation.override(language):
        return gettext(text)


def create_standard_plan_and_boards() -> None:
    """Boards with meals are off sale until they have a price, so that no dinner goes for nothing."""
    for code, (name, meals) in STANDARD_BOARDS.items():
        Board.objects.create(code=code, name=name, is_active=not meals, **dict.fromkeys(meals, True))
    RatePlan.objects.create(name="Standard")
