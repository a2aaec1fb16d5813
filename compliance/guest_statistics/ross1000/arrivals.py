"""Each visit as a ROSS1000 arrival, or what it lacks to be one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cache

from compliance.guest_statistics.ross1000.channels import booking_channel
from compliance.guest_statistics.ross1000.xml_file import PLACE_LENGTH, Arrival
from compliance.guest_statistics.visits import Visit, Visits
from compliance.models.guest_statistics import StatisticsSettings
from compliance.models.police import GuestType
from compliance.police.codes import PoliceCodes, not_in_tables, town_not_found
from compliance.police.parties import guest_parties
from compliance.police.states import ITALY
from compliance.police.towns import NoTown
from reservations.catalogue import catalogue_of
from reservations.models import Occupant
from reservations.occupants.person import Detail
from resort_core.countries import country_names
from resort_core.models import Property
from resort_core.phrases import Phrase

_REQUIRED = (Detail.BORN_ON, Detail.SEX, Detail.CITIZENSHIP, Detail.COUNTRY)
_OF_RESERVATION = ("block", "agent", "channel", "portal_code")


class Arrivals:
    def __init__(self, hotel: Property, visits: Visits, settings: StatisticsSettings) -> None:
        self._catalogue = catalogue_of(hotel)
        self._settings = settings
        self.occupants = _occupants(visits)
        people = self.occupants.values()
        towns = [each.town for each in people if each.country == ITALY]
        towns += [each.birth_place for each in people if each.birth_country == ITALY]
        self._codes = PoliceCodes(towns)
        self._town = cache(self._codes.town_or_why_not)
        self._state = cache(self._state_code)

        # All of these go by the `idswh`.
        self.visits = dict(_with_ids(visits.all))
        self.problems: dict[str, list[Phrase]] = {}
        # In the file's order.
        self.records: dict[str, Arrival] = {}
        complete: dict[date, dict[Occupant, str]] = defaultdict(dict)
        for idswh, visit in self.visits.items():
            occupant = self.occupant_of(visit)
            if problems := self._problems_of(occupant):
                self.problems[idswh] = problems
            else:
                complete[visit.arrival][occupant] = idswh
        for ids in complete.values():
            self._add_parties(ids)

    def occupant_of(self, visit: Visit) -> Occupant:
        assert visit.occupant_id
        return self.occupants[visit.occupant_id]

    def _add_parties(self, ids: dict[Occupant, str]) -> None:
        """They all arrive on one day."""
        for party in guest_parties(ids, arrival=lambda occupant: date.min):
            for occupant, guest_type in party.with_types():
                head = ids[party.head] if guest_type.is_member else ""
                self.records[ids[occupant]] = self._record(occupant, ids[occupant], guest_type, head)

    def _state_code(self, country: str) -> str:
        state = self._codes.state(country) if country else None
        return state.code if state else ""

    def _problems_of(self, occupant: Occupant) -> list[Phrase]:
        required = [*_REQUIRED, Detail.TOWN] if occupant.country == ITALY else _REQUIRED
        problems = []
        if missing := [detail for detail in required if not getattr(occupant, detail)]:
            problems.append(Phrase("Missing: {details}.", details=missing))
        if occupant.sex == Occupant.Sex.OTHER:
            problems.append(Phrase("The file has only male and female."))
        for detail in (Detail.CITIZENSHIP, Detail.COUNTRY):
            country = getattr(occupant, detail)
            if country and not self._state(country):
                problems.append(not_in_tables(detail, country_names().get(country, country)))
        if occupant.country == ITALY and occupant.town:
            town = self._town(occupant.town)
            if isinstance(town, NoTown):
                problems.append(town_not_found(Detail.TOWN, occupant.town, town))
        return problems

    def _record(self, occupant: Occupant, idswh: str, guest_type: GuestType, head: str) -> Arrival:
        assert occupant.born_on
        lives_in_italy = occupant.country == ITALY
        birth_state = self._state(occupant.birth_country)
        birth_town = ""
        if occupant.birth_country == ITALY:
            birth_town = self._town_code(occupant.birth_place, occupant.born_on)
            # The place of birth is optional, but Italy without a town would be half an answer.
            birth_state = birth_state if birth_town else ""
        return Arrival(
            idswh=idswh,
            tipoalloggiato=guest_type.value,
            idcapo=head,
            sesso=occupant.sex,
            cittadinanza=self._state(occupant.citizenship),
            statoresidenza=self._state(occupant.country),
            luogoresidenza=self._town_code(occupant.town) if lives_in_italy else occupant.town[:PLACE_LENGTH],
            datanascita=occupant.born_on,
            statonascita=birth_state,
            comunenascita=birth_town,
            tipoturismo=self._settings.tourism,
            mezzotrasporto=self._settings.transport,
            canaleprenotazione=booking_channel(occupant.stay.reservation, self._catalogue),
        )

    def _town_code(self, text: str, on: date | None = None) -> str:
        town = self._town(text, on=on)
        return "" if isinstance(town, NoTown) else town.code


def _occupants(visits: Visits) -> dict[int, Occupant]:
    own = ("position", "surname", "given_names", "town", "birth_country", "birth_place", *_REQUIRED)
    rows = Occupant.objects.filter(stay__in=visits.stays).select_related("stay__reservation")
    return rows.only(*own, *(f"stay__reservation__{name}" for name in _OF_RESERVATION)).in_bulk()


def _with_ids(visits: list[Visit]) -> Iterator[tuple[str, Visit]]:
    """Somebody who was away for some nights comes back under another `idswh`."""
    earlier: Counter[int] = Counter()
    for visit in visits:
        if pk := visit.occupant_id:
            idswh = f"{visit.stay_id}-{pk}"
            yield (f"{idswh}-{earlier[pk]}" if earlier[pk] else idswh), visit
            earlier[pk] += 1
