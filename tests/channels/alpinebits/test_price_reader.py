import csv
from datetime import date

from lxml import etree

from tests.support.alpinebits_prices import Category, NotSold, portal_price
from tests.support.files import public_format


def outcome(row):
    plan = etree.parse(public_format(f"alpinebits/rtapp/{row['file']}")).find(".//{*}RatePlan")
    sizes = [int(row[name]) for name in ("min_occ", "std_occ", "max_occ", "max_child_occ") if row[name]]
    days = {name: date.fromisoformat(row[name]) for name in ("arrival", "departure", "booked_on")}
    party = {"adults": int(row["adults"]), "child_ages": [int(age) for age in row["child_ages"].split()]}
    try:
        return str(portal_price(plan, Category(row["room"], *sizes), **days, **party))
    except NotSold as step:
        return str(step)


def test_the_reader_agrees_with_the_reference_engine():
    with public_format("alpinebits/rtapp-expected.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 193
    assert [outcome(row) for row in rows] == [row["total"] or row["refusal"] for row in rows]
