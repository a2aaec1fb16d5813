"""What the statistics count a person under, within their country of residence."""

from django.db.models import QuerySet

from compliance.guest_statistics.residences import region_in
from compliance.police.codes import PoliceCodes
from reservations.models import Occupant
from reservations.occupants.person import Person


def region_of(person: Person) -> str:
    return region_in(person.country, person.postcode, person.town, PoliceCodes())


def keep_regions(occupants: QuerySet[Occupant]) -> None:
    """Before their addresses are erased, from which the statistics derive a region that is not stored."""
    codes = PoliceCodes()
    for row in occupants.filter(region=""):
        if region := region_in(row.country, row.postcode, row.town, codes):
            Occupant.objects.filter(pk=row.pk).update(region=region)
