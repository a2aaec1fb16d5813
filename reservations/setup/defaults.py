"""What a new property starts with, so that it can sell at once."""

from reservations.models import Board, RatePlan

STANDARD_BOARDS = {
    "RO": ("Room only", ()),
    "BB": ("Breakfast", ("breakfast",)),
    "HB": ("Half board", ("breakfast", "dinner")),
    "FB": ("Full board", ("breakfast", "lunch", "dinner")),
    "AI": ("All inclusive", ("breakfast", "lunch", "dinner")),
}
TRANSLATIONS = {
    (english, language): text
    for english, *texts in (
        ("Room only", "Nur Übernachtung", "Solo pernottamento"),
        ("Breakfast", "Frühstück", "Prima colazione"),
        ("Half board", "Halbpension", "Mezza pensione"),
        ("Full board", "Vollpension", "Pensione completa"),
        ("All inclusive", "All-inclusive", "Tutto compreso"),
    )
    for language, text in zip(("de", "it"), texts, strict=True)
}


def create_defaults() -> None:
    """Boards with meals are off sale until they have a price, so that no dinner goes for nothing."""
    for code, (name, meals) in STANDARD_BOARDS.items():
        Board.objects.create(code=code, name=name, is_active=not meals, **dict.fromkeys(meals, True))
    RatePlan.objects.create(name="Standard")
