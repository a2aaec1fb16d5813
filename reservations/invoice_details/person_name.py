"""The given names and the surname in a guest's name."""

from resort_core.refusals import Refusal
from resort_core.text import fold


def split_name(name: str, surname: str = "") -> tuple[str, str]:
    """Unless `surname` is a part of the name, the surname is what precedes a comma, or the last word."""
    if marked := _split_at(name, surname):
        return marked
    before, comma, after = name.partition(",")
    if comma and before.strip():
        return after.strip(), before.strip()
    given_names, _, last_word = name.strip().rpartition(" ")
    return given_names, last_word


def check_surname(name: str, surname: str) -> None:
    if surname and not _split_at(name, surname):
        raise Refusal("surname_not_in_name", "The surname must be a part of the name.", field="surname")


def _split_at(name: str, surname: str) -> tuple[str, str] | None:
    words = name.replace(",", " ").split()
    wanted = fold(surname.replace(",", " ")).split()
    if not wanted:
        return None
    for start in reversed(range(len(words))):
        end = start + len(wanted)
        if [fold(word) for word in words[start:end]] == wanted:
            return " ".join(words[:start] + words[end:]), " ".join(words[start:end])
    return None
