"""Where a guest is named in records that are not their own, such as a handover note or an outage's reason."""

import json
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db import models
from django.db.models.functions import Cast

from inquiries.models import Inquiry
from online.models import Booking
from reservations.models import Guest, Occupant
from reservations.profile_merge import known_values
from resort.workflows.privacy.name_and_contact_patterns import Identity
from resort.workflows.privacy.own_records import GuestRecords, Rows, marked_models, rows_below, with_threads
from resort_core.personal_data import Holds, personal_fields


class Mention(NamedTuple):
    model: type[models.Model]
    pk: Any
    field: str
    # Only the lines that name the guest: the others may be about somebody else.
    lines: list[str]

    @property
    def place(self) -> str:
        return str(self.model._meta.verbose_name)


class _OtherGuest(NamedTuple):
    pk: int
    name: str
    search_name: str


class Mentions:
    """Finding them reads every marked text, so it is done before the lock is taken."""

    def __init__(self, records: GuestRecords) -> None:
        self._records = records

    @cached_property
    def identity(self) -> Identity:
        guest = self._records.guest
        contacts: list[Booking | Inquiry] = [*self._records.bookings, *self._records.inquiries]
        registered = [
            f"{row.street}, {row.postcode} {row.town}" for row in self._records.rows[Occupant] if row.street
        ]
        surname = guest.search_name.rpartition(" ")[2]
        return Identity(
            name=guest.name,
            other_names=known_values(guest, "name"),
            is_surname_unique=not any(surname in other.search_name.split() for other in self._other_guests),
            emails=[*known_values(guest, "email"), *(contact.email for contact in contacts)],
            phones=[*known_values(guest, "phone"), *(contact.phone for contact in contacts)],
            addresses=[*known_values(guest, "address"), *registered],
            country=self._records.country,
        )

    @cached_property
    def namesakes(self) -> list[Guest]:
        ids = [other.pk for other in self._other_guests if self.identity.is_named_by(other.name)]
        return list(Guest.objects.filter(pk__in=ids))

    @cached_property
    def namesakes_inquiries(self) -> list[Inquiry]:
        """Under the same name, with other contact details. Only a person can tell whose they are."""
        theirs = [inquiry.pk for inquiry in self._records.inquiries]
        names = Inquiry.objects.exclude(guest="").exclude(pk__in=theirs).values_list("pk", "guest")
        ids = [pk for pk, name in names if self.identity.is_named_by(name)]
        return list(Inquiry.objects.filter(pk__in=ids).order_by("id"))

    @cached_property
    def found(self) -> list[Mention]:
        """In the guest's own records too. A namesake's records are left out: there, the name is another's."""
        others = [GuestRecords(namesake).rows for namesake in self.namesakes]
        others.append(rows_below(with_threads(self.namesakes_inquiries)))
        found = []
        for model in marked_models():
            mentions = list(self._in_table(model))
            if mentions:
                left_out = _ids(others, model) - _ids([self._records.rows], model)
                found += [mention for mention in mentions if mention.pk not in left_out]
        return found

    @cached_property
    def elsewhere(self) -> list[Mention]:
        tables = {mention.model for mention in self.found}
        own = {model: _ids([self._records.rows], model) for model in tables}
        return [mention for mention in self.found if mention.pk not in own[mention.model]]

    @cached_property
    def _other_guests(self) -> list[_OtherGuest]:
        others = Guest.objects.exclude(pk=self._records.guest.pk)
        return [_OtherGuest(*row) for row in others.values_list(*_OtherGuest._fields)]

    def _in_table(self, model: type[models.Model]) -> Iterator[Mention]:
        for name, holds in personal_fields(model).items():
            field = model._meta.get_field(name)
            # A search name follows its name, and a file cannot be searched.
            is_searched = name != "search_name" and not isinstance(field, models.BinaryField)
            if is_searched and holds is not Holds.RECORD:
                yield from self._in_column(model, name, holds, is_json=isinstance(field, models.JSONField))

    def _in_column(
        self, model: type[models.Model], name: str, holds: Holds, *, is_json: bool
    ) -> Iterator[Mention]:
        field: Any = model._meta.get_field(name)

        # Terms, channels and the like repeat, so each is searched once.
        @lru_cache(maxsize=2000)
        def lines_in(stored: str) -> list[str]:
            texts = field.texts_in(json.loads(stored)) if is_json else [stored]
            lines = []
            for text in texts:
                lines += self._lines_with_guest(text, holds)
            return lines

        column = model._base_manager.annotate(as_text=Cast(name, models.TextField())).filter(as_text__gt="")
        for pk, stored in column.values_list("pk", "as_text").iterator():
            if lines := lines_in(stored):
                yield Mention(model, pk, name, lines)

    def _lines_with_guest(self, text: str, holds: Holds) -> list[str]:
        if not self.identity.is_in(text, holds):
            return []
        # A name or an address may run over the end of a line.
        return [line for line in text.splitlines() if self.identity.is_in(line, Holds.WORDS)] or [text]


def _ids(owners: list[Rows], model: type[models.Model]) -> set[Any]:
    ids: set[Any] = set()
    for rows in owners:
        ids.update(rows[model].values_list("pk", flat=True))
    return ids
