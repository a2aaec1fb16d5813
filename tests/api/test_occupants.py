from tests.support.desk import sell, stay_request
from tests.support.occupants import ADA, BEN, in_country, occupy, report_by_hand


def test_occupants_are_written_and_read_with_what_is_missing(api, rates):
    in_country("DE")
    address = f"stays/{sell(stay_request()).pk}/occupants/"
    sent = {
        "occupants": [{"surname": "Wang", "born_on": "1961-02-03", "document_number": "4111111111111111"}]
    }
    first, repeat = (api("put", address, sent, key="once").json() for _ in range(2))
    assert repeat == first
    [person] = first["occupants"]
    assert (person["document_number"], person["missing"]) == ("4111111111111111", ["citizenship", "country"])

    changed = api("put", address, {"occupants": [{"id": person["id"], "country": "CN"}]}).json()
    assert changed["occupants"] == [person | {"country": "CN", "missing": ["citizenship"]}]
    assert api("put", address, {"occupants": changed["occupants"]}).json()["version"] == changed["version"]
    assert (
        api("put", address, {"occupants": [], "version": first["version"]}).json()["error"]["code"] == "stale"
    )


def test_a_document_is_left_out_for_a_role_without_the_right(api, rates):
    stay = sell(stay_request())
    occupy(stay, ADA)
    [person] = api("get", f"stays/{stay.pk}/occupants/", role="bookkeeper").json()["occupants"]
    assert person["surname"] == "Example"
    assert [name for name in person if name.startswith("document")] == []


def test_an_error_names_the_person_and_a_reported_one_goes_with_a_warning(api, rates):
    stay = sell(stay_request())
    ada, _ = occupy(stay, ADA, BEN)
    report_by_hand(stay)
    address = f"stays/{stay.pk}/occupants/"
    refused = api("put", address, {"occupants": [{"id": ada.id}, {"surname": "X", "born_on": "1850-01-01"}]})
    assert list(refused.json()["error"]["details"]) == ["occupants.1.born_on"]
    [warning] = api("put", address, {"occupants": [{"id": ada.id}]}).json()["warnings"]
    assert "Benedikt Example is removed, but was reported" in warning
