import random
from decimal import Decimal as D

from reservations.pricing.tax_rounding import Tax, taxes_by_rate

RATES = [
    Tax(D(percent), is_included) for percent in ("0", "7", "10", "20", "22") for is_included in (True, False)
]


def cents(chance):
    return D(chance.randrange(1, 50_000)) / 100


def test_tax_is_rounded_once_for_each_rate():
    tax = Tax(D(7))
    [row] = taxes_by_rate([(tax, D(7))] * 6, "EUR")
    assert (row.amount, 6 * tax.rounded_on(D(7), "EUR")) == (D("2.75"), D("2.76"))


def test_half_a_cent_goes_to_the_tax_and_not_also_to_the_net():
    tax = Tax(D(20))
    assert (tax.rounded_on(D("10.05"), "EUR"), tax.rounded_net(D("10.05"), "EUR")) == (D("1.68"), D("8.37"))


def test_net_and_tax_add_up_to_what_the_guest_pays():
    chance = random.Random(1)
    for _ in range(500):
        tax = chance.choice(RATES)
        amount = cents(chance) * chance.choice([1, -1])
        [row] = taxes_by_rate([(tax, amount)], "EUR")
        assert tax.rounded_net(amount, "EUR") + row.amount == row.gross


def test_credit_notes_add_up_to_their_invoice():
    chance = random.Random(2)
    for _ in range(100):
        charges = [(chance.choice(RATES), cents(chance)) for _ in range(8)]
        rows = taxes_by_rate(charges, "EUR")
        for tax, amount in charges:
            rows += taxes_by_rate([(tax, -amount)], "EUR", earlier=rows)
        assert not any(sum(row.amount for row in rows if row.tax == tax) for tax in RATES)
