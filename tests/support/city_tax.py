"""Shorthand for the city tax and its return."""

from dataclasses import replace
from decimal import Decimal

from billing.city_tax_exemptions import exempt_from_city_tax
from billing.models import Line
from compliance.city_tax.tax_return import city_tax_return
from reservations.city_tax_exemptions import add_usual_reasons
from reservations.models import CityTax, CityTaxExemption
from reservations.occupants.person import people_of
from resort_core.models import Property
from tests.support.bills import accounts, ids, report, standing
from tests.support.files import day
from tests.support.occupants import in_country, occupy

DRIVER = "Coach driver or tour guide"
RESIDENT = "Resident of the town"


def levy(amount=0, since=-9, country="IT", **more):
    in_country(country)
    add_usual_reasons()
    return CityTax.objects.create(valid_from=day(since), amount=Decimal(amount), **more)


def reason(name):
    return CityTaxExemption.objects.get(name=name).pk


def enter(stay, *people, user=None):
    occupy(stay, *people, user=user, accepted=None)


def amend(stay, index, user=None, **values):
    """One of the people who are entered."""
    people = people_of(stay)
    people[index] = replace(people[index], **values)
    enter(stay, *people, user=user)


def exempt(folio, name=DRIVER, guests=1, **more):
    lines = ids(standing(folio, kind="city_tax", reduces=None))
    asked = {"line_ids": lines, "exemption_id": reason(name), "user": None} | more
    exempt_from_city_tax(folio=folio, guests=guests, **asked)


def billed(**filters):
    return sum(line.amount for line in Line.objects.filter(kind="city_tax", **filters))


def returned(first=-9, last=20):
    """Guests, nights and the amount by row. On the way, it checks all that the return must add up to."""
    made = city_tax_return(Property.current(), day(first), day(last))
    rows = {name: cells for name, *cells in made.summary.rows}
    journal = accounts(day__range=(day(first), day(last)), account="revenue:city_tax")
    assert made.total == -sum(journal.values()) == sum(amount or 0 for _, _, amount in rows.values())

    def nights(kind):
        return sum(cells[1] for name, cells in rows.items() if name.startswith(kind))

    of_report = report("city-tax", first, last)["Total"]
    counts = [of_report[heading] for heading in ("Guest nights", "Taxed", "Exempt")]
    assert [nights("Taxed") + nights("Exempt"), nights("Taxed"), nights("Exempt")] == counts
    assert made.summary.total == ["Total", made.guests, counts[0], made.total]
    assert made.stays.total[4:] == [made.guests, *counts, "", made.total]
    in_other_period = rows.get("Nights that were billed in another period", [0])[-1]
    assert of_report["City tax"] == made.total - in_other_period
    return rows
