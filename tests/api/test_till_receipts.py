"""A till's program notes its receipt's number on a payment."""

from datetime import timedelta

from tests.support.desk import sell, stay_request


def test_with_the_payment_and_afterwards(api, books, clock):
    payment = {"reservation": sell(stay_request()).reservation_id, "method": "cash", "amount": "5"}
    paid = api("post", "payments/", payment | {"till_receipt": "17"}).json()
    assert paid["till_receipt"] == "17"
    clock.now += timedelta(hours=1)
    assert api("post", f"payments/{paid['id']}/till-receipt/", {"number": "18"}).status_code == 200
    changed = api("get", "payments/", {"changed_since": clock.now.isoformat()}).json()["results"]
    assert [row["till_receipt"] for row in changed] == ["18"]
