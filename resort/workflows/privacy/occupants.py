"""Which occupants are a guest, or their family."""

from collections.abc import Sequence
from functools import cached_property

from django.db.models import Count, Q

from reservations.guest_matching import is_full_name, is_same_but_for_middle_names
from reservations.models import Guest, Occupant, Stay
from reservations.profile_merge import known_values
from resort_core.text import fold, keyword


class GuestOccupants:
    def __init__(self, guest: Guest, stays: Sequence[Stay]) -> None:
        """Of their `stays`, a room that they booked for another profile is that guest's."""
        self._guest = guest
        self._rooms = [stay.pk for stay in stays if stay.guest_id in (None, guest.pk)]

    @cached_property
    def all(self) -> list[Occupant]:
        """Everybody in their own rooms, and they themselves in anybody's."""
        return list({*Occupant.objects.filter(stay__in=self._rooms), *self.themselves})

    @cached_property
    def themselves(self) -> list[Occupant]:
        """In another's room the name is not enough: the date of birth or the address must be theirs too."""
        own = [*Occupant.objects.filter(guest=self._guest)]
        own += [row for row in self._with_their_name if row.stay_id in self._rooms and not own]
        births = {self._guest.born_on, *(row.born_on for row in own)} - {None}
        streets = {keyword(row.street) for row in own} - {""}
        for row in self._with_their_name:
            if row.born_on in births or (keyword(row.street) in streets and not (row.born_on and births)):
                own.append(row)
        return list(set(own))

    @cached_property
    def namesakes(self) -> list[Occupant]:
        """Only a person can tell whether these are the guest."""
        is_birth_known = self._guest.born_on or any(row.born_on for row in self.themselves)
        others = [row for row in self._with_their_name if row not in self.all]
        return [row for row in others if not (row.born_on and is_birth_known)]

    @cached_property
    def with_companions(self) -> list[Occupant]:
        """What they may be told: not who else was on a coach that they booked."""
        rooms = Stay.objects.filter(pk__in=self._rooms).annotate(rooms=Count("reservation__stays"))
        shared = rooms.filter(Q(rooms=1) | Q(pk__in=[row.stay_id for row in self.themselves]))
        return list({*Occupant.objects.filter(stay__in=[stay.pk for stay in shared]), *self.themselves})

    @cached_property
    def _with_their_name(self) -> list[Occupant]:
        """Those who have no profile of their own."""
        names = [name for name in known_values(self._guest, "name") if is_full_name(name)]
        folded = fold(" ".join(names))
        rows = Occupant.objects.filter(guest=None).exclude(surname="")
        ids = [
            pk
            for pk, given_names, surname in rows.values_list("pk", "given_names", "surname").iterator()
            # The first test only saves time.
            if fold(surname)[:3] in folded
            and any(is_same_but_for_middle_names(name, f"{given_names} {surname}") for name in names)
        ]
        return list(Occupant.objects.filter(pk__in=ids).select_related("stay__reservation"))
