"""What the statistics count a person under, within their country of residence."""

from compliance.police.codes import PoliceCodes
from compliance.police.towns import TypedTown
from reservations.occupants.person import Person


def region_of(person: Person) -> str:
    if person.country != "IT" or not person.town:
        return ""
    town = PoliceCodes().town(person.town)
    return town.province if town else TypedTown.of(person.town).province
