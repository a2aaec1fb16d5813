"""Looking up towns, states and documents in the police's tables, and searching them."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property

from django.db.models import Case, Q, QuerySet, When

from compliance.models.police import PoliceCode, PoliceTable
from compliance.police.states import state_names
from compliance.police.town_names import other_names
from compliance.police.towns import NoTown, TypedTown, choose_town
from reservations.models import IdentityDocument
from reservations.occupants.person import Detail
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.text import keyword

_TOWNS = PoliceTable.Kind.TOWNS
_SHORTEST_SEARCH = 2
_LONGEST_SEARCH = 100
_DOCUMENT_CODES: dict[str, str] = {
    IdentityDocument.Kind.IDENTITY_CARD: "IDENT",
    IdentityDocument.Kind.PASSPORT: "PASOR",
    IdentityDocument.Kind.DRIVING_LICENCE: "PATEN",
}


class PoliceCodes:
    """Remembers what it has read, so make one for each page or file."""

    def __init__(self, towns: Iterable[str] = ()) -> None:
        """The `towns` that will be asked for are read in one query. Any other costs one of its own."""
        self._namesakes: dict[str, list[PoliceCode]] = {}
        self._read_towns(key for text in set(towns) for key in TypedTown.of(text).keys)

    def town(self, text: str, *, on: date | None = None) -> PoliceCode | None:
        """With a date of birth, the code of that day, which may have ended since. Else the current one."""
        found = self.town_or_why_not(text, on=on)
        return None if isinstance(found, NoTown) else found

    def town_or_why_not(self, text: str, *, on: date | None = None) -> PoliceCode | NoTown:
        typed = TypedTown.of(text)
        self._read_towns(typed.keys)
        for key in typed.keys:
            found = choose_town(self._namesakes[key], typed.province, on)
            if found is not NoTown.UNKNOWN:
                return found
        return NoTown.UNKNOWN

    def state(self, country: str) -> PoliceCode | None:
        """`country` is an ISO code of two letters."""
        keys = map(keyword, state_names(country))
        return next((self._states[key] for key in keys if key in self._states), None)

    def document(self, kind: str, police_kind: str = "") -> PoliceCode | None:
        """`police_kind` counts only for a kind that has no code of its own."""
        return self.documents.get(_DOCUMENT_CODES.get(kind, police_kind.upper()))

    @cached_property
    def documents(self) -> dict[str, PoliceCode]:
        """By their codes, in the order of their names."""
        rows = PoliceCode.objects.filter(table=PoliceTable.Kind.DOCUMENTS).order_by("key")
        return {row.code: row for row in rows}

    @cached_property
    def _states(self) -> dict[str, PoliceCode]:
        rows = PoliceCode.objects.filter(table=PoliceTable.Kind.STATES, ended_on=None)
        return {row.key: row for row in rows}

    def _read_towns(self, keys: Iterable[str]) -> None:
        unread = list(set(keys).difference(self._namesakes))
        self._namesakes |= {key: [] for key in unread}
        for some in batches(unread, IDS_AT_ONCE):
            for row in PoliceCode.objects.filter(table=_TOWNS, key__in=some):
                self._namesakes[row.key].append(row)


def missing_tables() -> list[PoliceTable.Kind]:
    """Those without which no file can be made. The guest types are fixed by the format."""
    loaded = set(PoliceTable.objects.values_list("kind", flat=True))
    return [kind for kind in PoliceTable.Kind if kind not in loaded and kind != PoliceTable.Kind.GUEST_TYPES]


def require_tables() -> None:
    if missing := missing_tables():
        raise Refusal("police_tables_missing", "Load these code tables first: {tables}.", tables=missing)


def not_in_tables(detail: Detail, name: str) -> Phrase:
    return Phrase("The {detail}, “{name}”, is not in the police's tables.", detail=detail, name=name)


def town_not_found(detail: Detail, text: str, why: NoTown) -> Phrase:
    return Phrase("The {detail}, “{text}”, {why}.", detail=detail, text=text, why=why.value)


def search_codes(text: str) -> QuerySet[PoliceCode]:
    """By a part of the name, or by the code. The closest names lead, and among them the current ones."""
    typed = TypedTown.of(text[:_LONGEST_SEARCH])
    # Somebody who is still typing the province has not closed its bracket yet.
    start = keyword(text[:_LONGEST_SEARCH].partition("(")[0])
    if len(start) < _SHORTEST_SEARCH:
        return PoliceCode.objects.none()
    by_other_name = {key for other, key in other_names().items() if other.startswith(start)}
    begins = Q(key__startswith=start) | Q(key__in=by_other_name)
    is_exact = Q(key__in=typed.keys) | Q(code=start.upper())
    rows = PoliceCode.objects.filter(is_exact | begins | Q(key__contains=start))
    if typed.province:
        rows = rows.filter(province=typed.province)
    closeness = Case(When(is_exact, then=0), When(begins, then=1), default=2)
    has_ended = Case(When(ended_on=None, then=0), default=1)
    return rows.order_by(closeness, has_ended, "key", "province")


def search_towns(text: str, limit: int = 10, *, with_ended: bool = True) -> list[str]:
    """Such as "Andria (BT)". It tells nothing but what the public table has, so guests may ask too."""
    rows = search_codes(text).filter(table=_TOWNS)
    if not with_ended:
        rows = rows.filter(ended_on=None)
    return list(dict.fromkeys(row.label for row in rows[:limit]))
