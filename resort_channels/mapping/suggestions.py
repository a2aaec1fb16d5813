"""What a mapping form proposes: matches by name, and codes made from the hotel's own."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from anyascii import anyascii

from reservations.catalogue import Catalogue
from reservations.pricing.derived_plans import included_board
from resort_channels.mapping.records import Rate
from resort_channels.sending.adapter import Listing
from resort_core.text import fold

_SAYING_NOTHING = {"room", "zimmer", "camera", "rate", "tarif", "tariffa", "plan"}


def matching_types(listings: Sequence[Listing], names: Mapping[int, str]) -> dict[str, int]:
    """By the listing's code. Of two listings that could be one type, the plainer name gets it."""
    found: dict[str, int] = {}
    for listing in sorted(listings, key=lambda listing: len(_words(listing.name))):
        type_id = _named_in(listing.name, names.items())
        if type_id and type_id not in found.values():
            found[listing.code] = type_id
    return found


def matching_rate(listing: Listing, catalogue: Catalogue) -> Rate | None:
    plan_id = _named_in(listing.name, [(plan.pk, plan.name) for plan in catalogue.public_plans])
    if plan_id is None:
        return None
    boards = [board for board in catalogue.boards.values() if board.is_active]
    by_name = _named_in(listing.name, [(board.pk, board.name) for board in boards])
    board_id = by_name or _named_in(listing.name, [(board.pk, board.code) for board in boards])
    own = included_board(catalogue.plans[plan_id], catalogue)
    return Rate(plan_id, None if own and own.pk == board_id else board_id)


def _named_in(text: str, names: Iterable[tuple[int, str]]) -> int | None:
    """The one whose every word is in the text, and that has the most. None if two have as many."""
    words = _words(text)
    fitting = {key: len(_words(name)) for key, name in names if set() < _words(name) <= words}
    best = [key for key, length in fitting.items() if length == max(fitting.values())]
    return best[0] if len(best) == 1 else None


def _words(name: str) -> set[str]:
    words = set(re.findall(r"[^\W_]+|\+", fold(name)))
    return words - _SAYING_NOTHING or words


def proposed_code(text: str, longest: int, taken: Collection[str]) -> str:
    stem = "-".join(re.findall(r"[A-Z0-9+]+", anyascii(text).upper()))
    code = stem[:longest]
    numbers = map(str, count(2))
    while not code or code in taken:
        number = next(numbers)
        code = stem[: longest - len(number)] + number
    return code
