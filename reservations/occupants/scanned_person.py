"""Whom of a party a scanned document belongs to."""

from collections.abc import Sequence
from dataclasses import replace

from reservations.guest_matching import is_same_but_for_middle_names, is_same_name
from reservations.occupants.person import Person

# A document's code lines have no accents, and spell these out.
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def place_in_party(scanned: Person, people: Sequence[Person]) -> int:
    """Their own row, or else the first that nobody has. After the last one, if there is neither."""
    places = dict(enumerate(people))
    born_then = [place for place, person in places.items() if person.born_on == scanned.born_on]
    undated = [place for place, person in places.items() if not person.born_on]
    if not scanned.name:
        return [*born_then, *undated, len(people)][0]
    named = [place for place in (*born_then, *undated) if _has_name_of(places[place], scanned)]
    free = [place for place in (*born_then, *undated) if not places[place].given_names]
    return [*named, *free, len(people)][0]


def as_typed_before(scanned: Person, typed: Person) -> Person:
    """MUELLER stays Müller, if the row has that already."""
    for part in ("surname", "given_names"):
        spelling = getattr(typed, part)
        if any(is_same_name(each, getattr(scanned, part)) for each in _in_code(spelling)):
            scanned = replace(scanned, **{part: spelling})
    return scanned


def _has_name_of(person: Person, scanned: Person) -> bool:
    return any(is_same_but_for_middle_names(each, scanned.name) for each in _in_code(person.name))


def _in_code(name: str) -> list[str]:
    """Either way in which a country may have printed it."""
    plain = name.lower().replace("-", " ").replace("'", "").replace("’", "")
    return [plain, plain.translate(_SPELT_OUT)]
