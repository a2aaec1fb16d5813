from decimal import Decimal

import pytest
from django.db.models import Sum
from hypothesis import given
from hypothesis import strategies as st

from reservations.models import Night
from resort_core.money import round_money, smallest_unit, split_evenly
from tests.support.files import stay


@pytest.mark.parametrize(("currency", "rounded"), [("EUR", "2.53"), ("JPY", "3"), ("TND", "2.525")])
def test_rounding_is_half_up_to_the_currency(currency, rounded):
    assert str(round_money(Decimal("2.525"), currency)) == rounded


@given(st.decimals(-(10**6), 10**6, places=3), st.integers(1, 60), st.sampled_from(["EUR", "JPY", "TND"]))
def test_shares_add_up_and_differ_by_one_unit_at_most(amount, parts, currency):
    shares = split_evenly(amount, parts, currency)
    assert sum(shares) == round_money(amount, currency)
    assert 0 <= shares[0] - shares[-1] <= smallest_unit(currency)


def test_the_database_adds_exactly(load):
    load([stay("1", -800, 700, nightly_rate="0.10"), stay("2", -5, 1, nightly_rate="999999999.99")])
    assert Night.objects.aggregate(total=Sum("price"))["total"] == Decimal("1000000069.99")
