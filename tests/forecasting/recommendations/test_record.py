"""The record of what was recommended, what was accepted and what then sold."""

import csv

from forecasting.recommendations.accept import accept, accept_automatically
from forecasting.recommendations.dismiss import dismiss
from forecasting.recommendations.selection import Selection
from resort.workflows.cancellation import cancel
from tests.support.desk import pass_time, sell, stay_request
from tests.support.files import TODAY, day
from tests.support.morning_list import make_list, min_stay, price, set_settings

PAGE = "/rates/recommendations/record/"


def downloaded(client, table, **period):
    text = client.get(PAGE, {"table": table, "format": "csv", **period}).content.decode("utf-8-sig")
    return list(csv.reader(text.splitlines()))[1:]


def test_the_record_has_each_outcome_and_only_what_was_booked_since(rates, staff, as_role, clock):
    sell(stay_request(10, 1))
    rise, cut, _, minimum = make_list(price(10), price(11, after=95), price(12, after=110), min_stay(10))
    pass_time(clock, days=1)
    accept(chosen=Selection([rise, minimum]), user=staff["revenue"])
    dismiss(chosen=Selection([cut]), user=staff["revenue"])
    sell(stay_request(9, 3), stay_request(10, 2, "STE"))
    cancel(stay=sell(stay_request(9, 3)), user=None)
    make_list(price(13, after=104))
    set_settings(is_automatic=True)
    accept_automatically()
    make_list(price(14))
    client = as_role("revenue")
    assert [",".join(row) for row in downloaded(client, "recommendations")] == [
        f"{day(10)},Double,{TODAY},100.00,108.00,,Accepted,3,1,108.00,2",
        f"{day(10)},Double,{TODAY},,,1 → 3,Accepted,1,1,108.00,2",
        f"{day(11)},Double,{TODAY},100.00,95.00,,Dismissed,3,1,100.00,1",
        f"{day(12)},Double,{TODAY},100.00,110.00,,Left undecided,3,0,,0",
        f"{day(13)},Double,{day(1)},100.00,104.00,,Accepted automatically,3,0,,0",
    ]
    # The room that followed both a price and a minimum stay counts once.
    assert downloaded(client, "outcomes", first=day(10), last=day(11)) == [
        ["Accepted", "1", "0", "1", "1", "108.00"],
        ["Dismissed", "0", "1", "0", "1", "100.00"],
    ]
    assert "not what the recommendations earned" in client.get(PAGE).text
    assert client.get(PAGE, {"format": "xlsx"}).content.startswith(b"PK")


def test_an_empty_record_and_a_wrong_period_say_so(rates, as_role):
    client = as_role("revenue")
    assert "Nothing is on record" in client.get(PAGE).text
    assert "at most a year" in client.get(PAGE, {"first": day(0), "last": day(400), "format": "csv"}).text


def test_a_long_record_has_pages_and_its_download_is_whole(rates, as_role):
    make_list(*(price(night) for night in range(60)))
    make_list()
    client = as_role("revenue")
    second = "/rates/recommendations/record/?page=2"

    assert len(client.get(second).context["tables"]["recommendations"]["rows"]) == 10
    assert client.get(f"{second}&format=csv").getvalue().count(b"Left undecided") == 60
