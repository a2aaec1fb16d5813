"""A schema fuzzer seldom gets past the ids and dates. These requests nearly all do."""

from random import Random

from billing.models import Invoice, Line, Payment
from inquiries.inquiry_edits import record_inquiry
from reservations.models import RatePlan, Reservation, Room, RoomType, Stay
from tests.support.bills import arrive
from tests.support.files import day

_ACTIONS = ("check-in", "check-out", "cancel", "no-show", "confirm", "reinstate")


def plausible_request(random, inquiry):
    pick = random.choice

    def recent(model):
        return pick(model.objects.order_by("-pk").values_list("pk", flat=True)[:6] or [1])

    def some(values):
        return {name: value for name, value in values.items() if random.random() < 0.25}

    arrival, money = random.randint(-1, 3), pick(["0", "0.01", "40", "40", "999999999"])
    tariff = {"room_type": recent(RoomType), "plan": recent(RatePlan), "arrival": day(arrival)}
    tariff["departure"] = day(arrival + random.randint(-1, 3))
    details = {
        "child_ages": random.choices(range(18), k=random.randint(0, 3)),
        "board": pick(["", "RO", "XX"]),
        "discount": pick(["0", "100"]),
        "nightly_price": pick([None, money]),
        "room": pick([None, 0, 10**9, recent(Room)]),
        "guest_name": pick(["", "Bo"]),
    }
    stay_request, bill, why = (
        tariff | {"adults": 2} | some(details),
        {"reservation": recent(Reservation)},
        {"reason": "So"},
    )
    posts = [
        ("reservations/", {"new_guest": {"name": "Ada"}, "rooms": [stay_request] * pick([1, 2])}),
        (f"reservations/{recent(Reservation)}/rooms/", stay_request),
        *((f"stays/{recent(Stay)}/{action}/", {}) for action in _ACTIONS),
        ("charges/", bill | {"kind": "spa", "price": money, "quantity": pick([1, 999])}),
        (f"charges/{recent(Line)}/reverse/", why),
        ("payments/", bill | {"method": "cash", "amount": money}),
        (f"payments/{recent(Payment)}/refund/", why | {"amount": money}),
        ("invoices/", bill),
        (f"invoices/{recent(Invoice)}/credit/", why | some({"amount": money})),
        ("quotations/", {"inquiry": inquiry.pk, "offers": [tariff | some({"is_held": True})] * pick([1, 2])}),
    ]
    change = "patch", f"stays/{recent(Stay)}/", some(tariff | details)
    return change if random.random() < 0.2 else ("post", *pick(posts))


def test_no_plausible_request_is_a_server_error_or_unbalances_the_books(api, books):
    arrive()
    random, inquiry = Random(0), record_inquiry(guest="Bo", email="bo@example.com", adults=2)
    statuses = {api(*plausible_request(random, inquiry)).status_code for _ in range(300)}
    assert {200, 201, 409} <= statuses <= {200, 201, 400, 404, 409}
