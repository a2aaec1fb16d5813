"""Where a guest lives, as finely as the hotel's statistical office wants to know."""

from typing import NamedTuple

from billing.reports.table import UNKNOWN
from compliance.guest_statistics.postcodes import REGION_NAMES, region_of_postcode
from compliance.guest_statistics.provinces import provinces
from compliance.police.codes import PoliceCodes
from compliance.police.states import ITALY
from compliance.police.towns import TypedTown
from resort_core.countries import country_names

# By the hotel's country, those whose residents its office splits up.
_SPLIT = {"IT": ("IT",), "AT": ("AT", "DE")}


def split_countries(hotel_country: str) -> tuple[str, ...]:
    return _SPLIT.get(hotel_country, ())


def region_in(country: str, postcode: str, town: str, codes: PoliceCodes) -> str:
    """What `Occupant.region` holds. It is empty where the address does not tell."""
    if country != ITALY:
        return region_of_postcode(country, postcode)
    found = codes.town(town)
    return found.province if found else TypedTown.of(town).province


class Residence(NamedTuple):
    country: str = ""
    region: str = ""

    @property
    def code(self) -> str:
        """Such as "DE" or "IT-MI"."""
        return "-".join(filter(None, self))

    def is_complete(self, hotel_country: str) -> bool:
        return bool(self.region if self.country in split_countries(hotel_country) else self.country)

    def name(self, hotel_country: str) -> str:
        country = country_names().get(self.country, self.country) or UNKNOWN
        if self.country not in split_countries(hotel_country):
            return country
        if self.country == ITALY:
            province = provinces().get(self.region)
            return f"{country}: {province.name if province else self.region or 'province not known'}"
        return f"{country}: {REGION_NAMES[self.country].get(self.region, 'postcode not known')}"
