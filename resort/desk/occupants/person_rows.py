"""The rows of the desk's page: whom it offers, and what it says beside those who are stored."""

from dataclasses import replace
from typing import Any

from compliance.police.codes import PoliceCodes, missing_tables, town_not_found
from compliance.police.towns import NoTown
from reservations.models import Stay
from reservations.occupants.checks import MAX_OCCUPANTS
from reservations.occupants.party import Party
from reservations.occupants.person import COUNTRY_OF_TOWN, Detail, Person
from reservations.occupants.prefill import booker_as_person
from reservations.occupants.required_details import heads
from resort.desk.occupants.forms import CARRIED_OVER, PeopleFormSet
from resort.workflows.occupants.registered_people import on_record
from resort_core.duties import Duty
from resort_core.phrases import Phrase


def people_to_show(party: Party) -> list[Person]:
    """Those who are stored, and a row for each further guest who is booked."""
    stay = party.stay
    rows = [_within(member.person, stay) for member in party.members] or [booker_as_person(stay)]
    carried: dict[str, Any] = {detail: rows[0].value(detail) for detail in CARRIED_OVER}
    further = Person(birth_country=rows[0].citizenship).with_values(carried)
    return rows + [further] * (min(stay.guests, MAX_OCCUPANTS) - len(rows))


def _within(person: Person, stay: Stay) -> Person:
    """A stay may have been shortened to before somebody's own arrival."""
    if person.own_arrival and person.own_arrival > stay.departure:
        return replace(person, own_arrival=stay.departure)
    return person


def rows_of(party: Party, formset: PeopleFormSet) -> list[dict[str, Any]]:
    records = on_record(party.hotel, party.stay)
    has_table = party.hotel.has(Duty.POLICE_FILE) and not missing_tables()
    codes = PoliceCodes(person.value(town) for person in party.people for town in COUNTRY_OF_TOWN)
    notes_by_id = {}
    for member, is_head in zip(party.members, heads(party.hotel, party.people), strict=True):
        notes_by_id[str(member.person.id)] = {
            "member": member,
            "is_head": is_head,
            "records": records.get(member.person.id),
            "warnings": _unknown_towns(member.person, codes) if has_table else [],
        }
    return [{"form": form, **notes_by_id.get(str(form["id"].value()), {})} for form in formset]


def _unknown_towns(person: Person, codes: PoliceCodes) -> list[Phrase]:
    warnings = []
    for detail, country in COUNTRY_OF_TOWN.items():
        town = person.value(detail)
        if town and person.value(country) == "IT":
            found = codes.town_or_why_not(town, on=person.born_on if detail == Detail.BIRTH_PLACE else None)
            if isinstance(found, NoTown):
                warnings.append(town_not_found(detail, town, found))
    return warnings
