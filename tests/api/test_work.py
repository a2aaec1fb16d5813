from datetime import timedelta

from billing.folios import add_folio, set_payer
from billing.ledger import open_ledger
from billing.models import Line
from forecasting.forecast_run import publish_forecast
from inquiries.queue import open_inquiries
from inquiries.scorer_runs import score
from reservations.models import Reservation
from reservations.profile_merge import merge
from resort.workflows.privacy import erase_guest
from resort_core.models import Mail
from tests.support.bills import arrive, company, folio_of, pdf_text, set_tax
from tests.support.desk import free, room, room_type, sell, standard_plan, stay_request
from tests.support.files import day, stay


def booking(arrival=0, kind="DBL", **more):
    wanted = {"room_type": room_type(kind).pk, "plan": standard_plan().pk, "adults": 2}
    wanted |= {"arrival": day(arrival), "departure": day(arrival + 2)}
    return {"new_guest": {"name": "Ada Example", "email": "ada@example.com"}, "rooms": [wanted | more]}


def done(response):
    assert response.status_code in (200, 201), response.json()
    return response.json()


def test_from_a_price_to_a_credited_invoice_with_a_till(api, books):
    set_tax("board", 10)
    prices = done(
        api("get", "prices/", {"arrival": day(0), "departure": day(2), "adults": 2, "child_ages": [4]})
    )
    assert [row["free"] for row in prices] == [10, 2]
    sent = booking(room=room("101"), child_ages=[4]) | {"expected_total": prices[0]["total"]}
    made = done(api("post", "reservations/", sent, role="front_desk"))
    [address] = [f"stays/{each['id']}/" for each in made["stays"]]
    dinner = {"room_number": "101", "kind": "restaurant", "price": "27.50", "quantity": 2}
    assert "Nobody is checked in" in api("post", "charges/", dinner).json()["error"]["details"]["room_number"]
    done(api("post", address + "check-in/", {"accept_dirty": True}))
    assert len(done(api("get", "stays/", {"status": "in_house", "room_number": "101"}))["results"]) == 1
    first, second = (done(api("post", "charges/", dinner, key=key)) for key in "ab")
    assert (first["amount"], first["net"], first["tax_percent"]) == ("55.00", "50.00", "10")
    assert done(api("post", f"charges/{second['id']}/reverse/", {"reason": "Twice"}))["amount"] == "-55.00"
    assert "€155.00 to pay" in api("post", address + "check-out/").json()["error"]["message"]
    paid = done(api("post", "payments/", {"reservation": made["id"], "method": "card", "amount": "155"}))
    assert done(api("post", address + "check-out/", {"invoice": True}))["status"] == "stayed"
    [issued] = done(api("get", "invoices/"))["results"]
    assert issued["number"] in pdf_text(api("get", f"invoices/{issued['id']}/pdf/").getvalue())
    done(api("post", f"invoices/{issued['id']}/mail/", {"to": "ada@example.com"}))
    credit = f"invoices/{issued['id']}/credit/", {"reason": "Cold soup", "amount": "5.00"}
    assert api("post", *credit, role="front_desk").status_code == 409
    assert done(api("post", *credit))["total"] == "-5.00"
    done(api("post", f"payments/{paid['id']}/refund/", {"reason": "Cold soup", "amount": "5"}))
    assert (done(api("get", f"folios/{paid['folio']}/"))["balance"], Mail.objects.count()) == ("0.00", 1)


def test_a_key_makes_a_repeat_harmless_and_a_refusal_does_not_use_it_up(api, rates):
    wrong = api("post", "reservations/", booking() | {"expected_total": "1"}, key="k")
    assert wrong.json()["error"]["code"] == "price_changed"
    first, again = (done(api("post", "reservations/", booking(), key="k")) for _ in range(2))
    assert (first, Reservation.objects.count()) == (again, 1)
    assert api("post", "reservations/", booking(5), key="k").json()["error"]["code"] == "key_reused"
    raised = {"first": day(9), "last": day(9), "plan": rates.pk, "room_types": [room_type("DBL").pk]}
    for _ in range(2):
        assert done(api("post", "rates/", raised | {"change_percent": "10"}, key="r")) == {
            "cells": 1,
            "warnings": [],
        }
    assert (
        done(api("get", "rates/", {"first": day(9), "last": day(9), "plan": rates.pk}))[0]["price"]
        == "110.00"
    )


def test_the_desks_rules_hold(api, rates):
    def error(sent, role="front_desk"):
        return api("post", "reservations/", sent, role=role).json()["error"]

    sell(stay_request(0, 1, "STE"), stay_request(0, 1, "STE"))
    assert error(booking(kind="STE") | {"override": "Please"})["code"] == "rules_broken"
    assert error(booking(discount="50"))["code"] == "refused"
    assert error(booking(adults=9))["details"].keys() == {"rooms.0.adults"}
    assert error(booking(plan=999, nightly_price="1.005"))["details"].keys() == {
        "rooms.0.plan",
        "rooms.0.nightly_price",
    }
    assert error(booking(adult=1))["details"] == {"rooms.0.adult": "There is no such field."}
    done(api("post", "reservations/", booking(kind="STE") | {"override": "A regular"}))
    assert done(api("get", "availability/", {"first": day(0), "last": day(0)}))[1]["free"] == -1


def test_changing_and_cancelling(api, books, clock):
    made = done(api("post", "reservations/", booking(3) | {"option_until": clock.now + timedelta(1)}))
    address = f"stays/{made['stays'][0]['id']}/"
    assert done(api("post", address + "confirm/"))["status"] == "confirmed"
    assert api("patch", address, {"adults": 1, "version": made["version"]}).json()["error"]["code"] == "stale"
    changed = done(api("patch", address, {"departure": day(6), "room_type": room_type("STE").pk}))
    assert [night["price"] for night in changed["nights"]] == ["200.00"] * 3
    assert len(done(api("post", f"reservations/{made['id']}/rooms/", booking(3)["rooms"][0]))["stays"]) == 2
    assert done(api("post", address + "cancel/", {"all_rooms": True}))["nights"] == []
    assert (free(3), free(3, "STE"), Line.objects.count()) == (10, 2, 0)
    assert done(api("post", address + "reinstate/"))["status"] == "confirmed"


def test_pages_and_changed_since(api, rates, load, clock):
    old, renamed, _ = (
        sell(stay_request(3, 1), name="Zoë Old"),
        sell(stay_request(3, 1)),
        sell(stay_request(3, 1)),
    )
    since = clock.now = clock.now + timedelta(hours=1)
    done(api("post", f"stays/{old.pk}/cancel/"))
    done(api("patch", f"guests/{renamed.reservation.guest_id}/", {"phone": "+351 1", "country": "PT"}))
    load([stay("imported", 5, guest_name="Bo Example")])
    found, page = (
        [],
        {
            "next": api(
                "get", "reservations/", {"limit": 1, "changed_since": since}
            ).wsgi_request.get_full_path()
        },
    )
    while page["next"]:
        page = done(api("get", page["next"]))
        found += [row["reference"] for row in page["results"]]
    assert found == [old.reservation.reference, renamed.reservation.reference, "imported"]
    guests = done(api("get", "guests/", {"changed_since": since}))["results"]
    assert [guest["name"] for guest in guests] == ["Ada Example", "Bo Example"]
    assert [guest["name"] for guest in done(api("get", "guests/", {"name": "ZOE"}))["results"]] == ["Zoë Old"]


def test_an_inquiry_is_scored_and_answered_with_offers(api, rates, hotel):
    asked = {
        "guest": "Ada",
        "email": "ada@example.com",
        "arrival": day(20),
        "departure": day(22),
        "adults": 2,
    }
    made = done(api("post", "inquiries/", asked | {"message": "Card 4111 1111 1111 1111", "source": "chat"}))
    assert (made["message"], made["source"]) == ("Card •••• 1111", "chat")
    score(open_inquiries(hotel))
    [queued] = done(api("get", "inquiries/queue/"))
    assert 0 < queued["chance"] < 1
    offers = done(api("get", f"inquiries/{made['id']}/drafts/"))
    sent = done(api("post", "quotations/", {"inquiry": made["id"], "offers": offers}))
    assert [offer["total"] for offer in sent["offers"]] == ["200.00", "400.00"]
    assert "/offer/" in Mail.objects.get().body and done(api("get", "inquiries/queue/")) == []


def test_the_forecast_shows_revenue_only_to_those_who_may_see_it(api, rates):
    assert api("get", "forecast/").status_code == 404
    sell(stay_request(0, 1))
    publish_forecast()
    [night] = done(api("get", "forecast/", {"nights": 1}))["nights"]
    assert (night["forecast"], night["room_revenue"], night["by_type"]) == (
        1,
        "100.00",
        {str(room_type("DBL").pk): 1},
    )
    assert done(api("get", "forecast/", role="front_desk"))["nights"][0]["room_revenue"] is None


def test_merging_and_erasing_count_as_changes(api, books, clock):
    def changed(name):
        return len(done(api("get", f"{name}/", {"changed_since": clock.now}))["results"])

    first, second = (sell(stay_request(3, 1), name=name) for name in ("Ada", "Ada Example"))
    paid = done(
        api(
            "post",
            "payments/",
            {"reservation": first.reservation_id, "method": "cash", "amount": "5", "note": "Ada"},
        )
    )
    done(api("post", f"payments/{paid['id']}/refund/", {"reason": "Ada asked", "amount": "5"}))
    for each in (first, second):
        done(api("post", f"stays/{each.pk}/cancel/"))
    clock.now += timedelta(hours=1)
    assert [changed(name) for name in ("reservations", "stays", "folios", "payments")] == [0] * 4
    merge(keep=second.reservation.guest, drop=first.reservation.guest, user=None)
    assert (changed("reservations"), changed("stays"), bool(changed("folios"))) == (2, 2, True)
    clock.now += timedelta(hours=1)
    erase_guest(guest=second.reservation.guest, user=None)
    assert changed("payments") == 2


def test_a_till_charges_the_guest_and_not_their_company(api, books):
    guest = arrive(room_id=room("101"))
    set_payer(folio_of(guest), company())
    with open_ledger(None) as ledger:
        own = add_folio(ledger, guest.reservation, guest.reservation.guest)
    assert (
        done(api("post", "charges/", {"room_number": "101", "kind": "drinks", "price": "9"}))["folio"]
        == own.pk
    )
    wrong = api("post", "reservations/", booking() | {"agent": company("Plain").pk})
    assert wrong.json()["error"]["details"] == {"agent": "Plain belongs under company."}


def test_an_inquiry_is_corrected_and_closed(api):
    address = f"inquiries/{done(api('post', 'inquiries/', {'guest': 'Ada', 'arrival': day(9)}))['id']}/"
    assert api("patch", address, {"departure": day(8)}).status_code == 400
    assert done(api("patch", address, {"adults": 3}))["adults"] == 3
    assert done(api("post", address + "mark/", {"mark": "lost", "because": "price"}))["state"] == "lost"


def test_a_price_of_zero_removes_it_and_excludes_a_change(api, rates):
    nights = {"first": day(9), "last": day(9), "plan": rates.pk}
    sent = nights | {"room_types": [room_type("DBL").pk], "price": "0"}
    assert "not both" in api("post", "rates/", sent | {"change_percent": "5"}).json()["error"]["message"]
    done(api("post", "rates/", sent))
    assert done(api("get", "rates/", nights))[0]["price"] is None
