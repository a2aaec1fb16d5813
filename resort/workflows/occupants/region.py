"""What the statistics count a person under, within their country of residence."""

import re

from reservations.occupants.person import Person


def region_of(person: Person) -> str:
    province = re.search(r"\(([A-Z]{2})\)$", person.town.upper())
    return province[1] if province and person.country == "IT" else ""
