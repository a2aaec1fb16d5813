"""Staff and guests are told the same terms, each in their own words."""

from datetime import date
from decimal import Decimal

import pytest
from django.utils import translation

from online.terms_wording import cancelling_in_words, leaving_in_words
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.quote import PricedNight, Quote
from resort.desk.terms_wording import terms_in_words

TODAY = date(2025, 6, 1)
ARRIVAL = date(2025, 6, 20)
QUOTE = Quote([PricedNight(date(2025, 6, day), None, Decimal(100)) for day in (20, 21)], [], 2, "EUR")


@pytest.mark.parametrize(
    ("terms", "for_staff", "for_guests"),
    [
        (Terms(), "", "Free cancellation."),
        (
            Terms(free_days=7, fee_percent="50", fee_nights=1),
            "Free to cancel until Fri 13 Jun 2025, then €50.00 (50% of the first night). "
            "Leaving early costs the same for the nights given up.",
            "Free cancellation until Fri 13 Jun 2025, then 50% of the first night (€50.00). "
            "The same goes for nights given up by leaving early.",
        ),
        (
            Terms(fee_percent="50", fee_nights=3, early_percent="0"),
            "Cancelling costs €100.00 (50% of the stay).",
            "Cancelling costs 50% of the stay (€100.00).",
        ),
        (
            Terms(free_days=7, fee_percent="50", carried=("30",)),
            "Cancelling costs €30.00, as before the stay was changed. After Fri 13 Jun 2025 it costs "
            "€100.00 (50% of the stay). Leaving early costs 50% of the nights given up.",
            "Cancelling costs €30.00, as it did before the stay was changed. After Fri 13 Jun 2025 it costs "
            "€100.00. Leaving early costs 50% of the nights given up.",
        ),
        (
            Terms(fee_percent="10", early_percent="7.5", carried=("30",)),
            "Cancelling costs €30.00, as before the stay was changed. "
            "Leaving early costs 7.5% of the nights given up.",
            "Cancelling costs €30.00, as it did before the stay was changed. "
            "Leaving early costs 7.5% of the nights given up.",
        ),
    ],
)
def test_both_say_the_same(terms, for_staff, for_guests):
    assert " ".join(terms_in_words(terms, TODAY, ARRIVAL, QUOTE)) == for_staff
    with translation.override("en"):
        said = f"{cancelling_in_words(terms, ARRIVAL, QUOTE, TODAY)} {leaving_in_words(terms, QUOTE)}"
    assert said.strip() == for_guests
