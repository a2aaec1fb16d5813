"""A few of the demo's invented guests who pay no city tax, so that the return has its reasons."""

from dataclasses import replace

from billing.city_tax_exemptions import exempt_from_city_tax
from billing.folios import standing_lines
from billing.models import Item
from billing.night_postings import stays_in_house
from reservations.city_tax_exemptions import add_usual_reasons, reasons_on_offer
from reservations.models import CityTaxExemption, Stay
from reservations.occupants.person import Person, people_of
from resort.workflows.occupants.save import save_occupants
from resort_core.duties import Duty
from resort_core.models import Property, User

_IN_PERSON = 3


def add_city_tax_exemptions(hotel: Property, user: User) -> None:
    """After the past nights are billed. Some are exempt in person, and one on the bill."""
    if not hotel.has(Duty.CITY_TAX):
        return
    add_usual_reasons()
    reasons = reasons_on_offer(hotel)
    # Those who came last, so that few nights are corrected.
    came = stays_in_house().filter(arrival__lt=hotel.business_date, adults__gte=2).order_by("-arrival", "pk")
    stays = list(came[: _IN_PERSON + 1])
    for stay, reason in zip(stays[:_IN_PERSON], reasons, strict=False):
        _exempt_first_person(stay, reason, user)
    for stay in stays[_IN_PERSON:]:
        for line in standing_lines().filter(stay=stay, item=Item.CITY_TAX, invoice=None)[:1]:
            exempt_from_city_tax(
                folio=line.folio, line_ids=[line.pk], guests=1, exemption_id=reasons[-1].pk, user=user
            )


def _exempt_first_person(stay: Stay, reason: CityTaxExemption, user: User) -> None:
    given_names, _, surname = stay.title.rpartition(" ")
    first, *others = people_of(stay) or [Person(given_names=given_names, surname=surname)]
    people = [replace(first, exemption_id=reason.pk), *others]
    save_occupants(stay=stay, people=people, user=user, accepted=None)
