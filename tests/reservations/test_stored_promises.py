"""What release 0.1.0 stored for stays and offers is read whole, and written in the same shape."""

import json
from datetime import date
from decimal import Decimal as D

import msgspec
import pytest

from reservations.models import Stay
from reservations.pricing.booked_setup import AgreedPrice, Conditions
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.extras import read_extras
from reservations.pricing.quote import Quote
from reservations.pricing.tax_rounding import Tax
from reservations.sales.price_promises import PricePromise

FRIDAY = date(2025, 6, 13)
SATURDAY = date(2025, 6, 14)
TAXES = [["10.000", True], ["20", False]]
CONDITIONS = {
    "per_person": True,
    "included_guests": 3,
    "extra_guest": "40.000",
    "single_supplement": "-15.000",
    "day_use_percent": "50.000",
    "included_board": "BB",
    "board_prices": {"BB": "12.000"},
    "board_credits": {"BB": "8.000"},
    "bands": [[5, "30.000"]],
    "band_amounts": [[5, "20.000"]],
    "child_seasons": [["2025-06-14", "2025-06-14", 0, 5, "30.000", "35.000"]],
    "promoted": {
        "percent": "5.000",
        "amount": "0.000",
        "first_night": "0001-01-01",
        "last_night": "9999-12-31",
        "min_stay": 2,
    },
    "agreed": [["2025-06-13", "70.000", True, "10.000"]],
    "is_taxed": True,
    "total_shares": [["2025-06-14", "33.34"]],
    "specials": {
        "promised": [
            {"id": 1, "name": "Early", "kind": "early_booking", "covered": ["2025-06-13"], "percent": "5"}
        ],
        "applied": [["2025-06-13", [[1, "-5"]], "100.00", "12.00", "0", "0"]],
        "counts_as": ["2025-06-13", "2025-06-16"],
    },
}
EXTRA = {
    "id": 1,
    "name": "Dog",
    "price": "10.000",
    "basis": "night",
    "kind": "other",
    "meal": "",
    "tax": ["22", True],
    "since": "2025-06-14",
    "earlier": [["2025-06-13", 2]],
    "is_ended": False,
    "other_taxes": [["2025-06-14", ["25", True]]],
}
TERMS = {
    "free_days": 7,
    "fee_percent": "50",
    "fee_nights": 1,
    "early_percent": "0",
    "deposit_percent": "30",
    "deposit_due": "2025-06-12",
    "carried": ["12.5"],
    "later_taxes": "4",
    "steps": [[3, "20"]],
}
OFFERED_ROOM = {
    "on": "2025-06-10",
    "wish": {
        "room_type_id": 1,
        "arrival": "2025-06-13",
        "departure": "2025-06-15",
        "adults": 2,
        "child_ages": [4],
        "plan_id": 1,
        "board": "BB",
        "extra_ids": [1],
        "promotion": "SUN",
        "discount": "2.5",
        "nightly_price": None,
        "agreed_total": None,
        "follows_block": False,
        "is_complimentary": False,
        "upgrade_type_id": None,
        "room_id": None,
        "is_locked": False,
        "guest_name": "",
    },
    "nights": [
        ["2025-06-13", "100.000", "95.00", "12.00", "5.00", TAXES],
        ["2025-06-14", None, "80", "0", "0", None],
    ],
    "extras": [EXTRA],
    "terms": TERMS,
    "conditions": CONDITIONS,
}


def as_json(value):
    return json.loads(json.dumps(msgspec.to_builtins(value)))


def test_an_offered_room_is_written_as_it_was_read():
    promise = PricePromise.read(OFFERED_ROOM)
    assert (promise.stay_request.arrival, promise.stay_request.discount) == (FRIDAY, D("2.5"))
    assert [night.priced().has_taxes for night in promise.nights] == [True, False]
    assert as_json(promise.stored()) == OFFERED_ROOM


def test_conditions_are_read_by_night_and_written_as_rows():
    conditions = Conditions.of_stay(Stay(conditions=CONDITIONS))
    assert conditions.agreed_by_night == {FRIDAY: AgreedPrice(D(70), True, D(10))}
    assert conditions.total_by_night == {SATURDAY: D("33.34")}
    assert as_json(conditions) == CONDITIONS


def test_rows_without_the_later_fields_are_read():
    conditions = CONDITIONS | {"agreed": [["2025-06-13", "70"]]}
    for name in ("total_shares", "board_credits", "band_amounts", "child_seasons", "specials"):
        del conditions[name]
    read = Conditions.of_stay(Stay(conditions=conditions))
    assert (read.agreed_by_night, read.total_by_night) == ({FRIDAY: AgreedPrice(D(70))}, {})
    assert Terms.of_stay(Stay(terms={"fee_percent": "50", "deposit_due": ""})) == Terms(fee_percent="50")


def test_an_extra_keeps_its_past_days_and_their_taxes():
    [extra] = read_extras([EXTRA])
    assert extra.quantities(2, [FRIDAY, SATURDAY]) == {FRIDAY: 2, SATURDAY: 1}
    assert [extra.tax_on(FRIDAY), extra.tax_on(SATURDAY)] == [Tax(D(22)), Tax(D(25))]


@pytest.mark.parametrize(("taxes", "total"), [(TAXES, 52), ([], 50)])
def test_day_use_with_and_without_taxes(taxes, total):
    stored = ["50.00", "10.00", *taxes]
    quote = Quote.of(Stay(arrival=FRIDAY, departure=FRIDAY, adults=2, day_use=stored), [], "EUR")
    assert (quote.total, as_json(quote.stored_day_use)) == (total, stored)
