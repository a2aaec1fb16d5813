"""A cancellation fee that rises in steps."""

from decimal import Decimal as D

import pytest
from django.utils import translation

from online.terms_wording import cancelling_in_words, leaving_in_words
from reservations.models import CancellationPolicy
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.price_list_terms import policy_in_words
from reservations.sales.cancellation import cancellation_fee
from resort.desk.terms_wording import terms_in_words
from resort.workflows.cancellation import cancel
from resort_core.models import Property
from tests.support.bills import balance, folio_of, set_terms
from tests.support.desk import change, quote_of, sell, set_calendar, stay_request
from tests.support.files import day


@pytest.fixture(autouse=True)
def policy(books):
    set_calendar(0, 70, price=D(100))
    set_terms(free_days=30, steps=[[7, "40"]], fee_percent=90)
    return CancellationPolicy.objects.get()


def test_stepped_cancellation(policy):
    stays = {days: sell(stay_request(days, 10)) for days in (31, 30, 29, 10, 7, 6, 2)}
    policy.steps = []
    policy.save()
    assert cancellation_fee(stays[10], Property.current(), no_show=True) == 900
    for stay in stays.values():
        cancel(stay=stay, user=None)
    fees = {days: balance(folio_of(stay)) for days, stay in stays.items()}
    assert fees == {31: 0, 30: 0, 29: 400, 10: 400, 7: 400, 6: 900, 2: 900}


def test_dropped_nights_cost_todays_step_and_a_move_carries_it_along():
    stay = sell(stay_request(10, 10))
    change(stay, departure=day(18))
    assert balance(folio_of(stay)) == 80
    change(stay, arrival=day(50), departure=day(58))
    assert " ".join(terms_in_words(Terms.of_stay(stay), day(0), day(50), quote_of(stay))).startswith(
        "Cancelling costs €320.00, as before the stay was changed. "
        "After Wed 23 Jul 2025 it costs €720.00 (90% of the stay)."
    )


def test_the_steps_that_are_left_are_told_with_their_dates(policy):
    stay = sell(stay_request(40, 10))
    terms, quote = Terms.of_stay(stay), quote_of(stay)
    assert terms_in_words(terms, day(0), day(40), quote)[:2] == [
        "Free to cancel until Fri 20 Jun 2025, then €400.00 (40% of the stay).",
        "After Sun 13 Jul 2025 it costs €900.00 (90% of the stay).",
    ]
    with translation.override("en"):
        assert cancelling_in_words(terms, day(40), quote, day(33)) == (
            "Cancelling costs 40% of the stay (€400.00). "
            "After Sun 13 Jul 2025 it costs 90% of the stay (€900.00)."
        )
        assert (
            cancelling_in_words(terms, day(40), quote, day(34))
            == "Cancelling costs 90% of the stay (€900.00)."
        )
        assert leaving_in_words(terms, quote) == "Leaving early costs 90% of the nights given up."
        assert policy_in_words(policy) == (
            "Cancelling no later than 30 days before arrival is free. "
            "Cancelling no later than 7 days before arrival costs 40% of the stay. "
            "Cancelling later, or not arriving, costs 90% of the stay."
        )
    with translation.override("it"):
        assert "Dopo domenica 13 luglio 2025" in cancelling_in_words(terms, day(40), quote, day(0))


def test_steps_are_entered_on_the_policys_page_and_checked(policy, as_role):
    client = as_role("manager")
    address = f"/settings/cancellation/{policy.pk}/"
    page = client.get(address)
    assert page.context["form"]["step_1_days"].value() == 7
    form = {
        "name": "Policy",
        "free_days": 30,
        "fee_percent": 90,
        "fee_nights": 0,
        "seen": page.context["version"],
    }
    form |= {"step_1_percent": "40", "step_1_days": 7, "step_2_percent": "62,5", "step_2_days": 0}
    for mistake, answer in (
        ({"step_2_percent": "30"}, "but 30% follows 40%"),
        ({"fee_percent": "50"}, "but 50% follows 62.5%"),
        ({"step_1_days": 30}, "but 30 days follows 30 days"),
        ({"step_2_days": ""}, "A step needs both a percentage and its days."),
    ):
        assert answer in client.post(address, form | mistake).text
    assert (
        "40% until 7 days, then 62.5% until 0 days, then 90%" in client.post(address, form, follow=True).text
    )
