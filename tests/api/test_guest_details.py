"""A guest's address and details for invoices, through the API."""


def test_the_address_is_written_whole_or_in_parts(api):
    guest = api(
        "post", "guests/", {"name": "Anna", "address": "Via Roma 1, 39100 Bozen", "country": "IT"}
    ).json()
    path = f"guests/{guest['id']}/"
    assert (guest["address"], guest["street"], guest["town"]) == (
        "Via Roma 1, 39100 Bozen",
        "Via Roma 1",
        "Bozen",
    )
    guest = api("patch", path, {"province": "bz", "tax_code": "rccmnl83s18d969h"}).json()
    assert (guest["address"], guest["tax_code"]) == ("Via Roma 1\n39100 Bozen (BZ)", "RCCMNL83S18D969H")

    # A program that knows only `address` sends the old parts back with it.
    guest.pop("warnings", None)
    assert api("patch", path, guest | {"address": "Somewhere"}).json()["street"] == "Somewhere"


def test_wrong_details_are_refused(api):
    guest = api("post", "guests/", {"name": "Anna Rossi", "country": "IT"}).json()
    for wrong, says in (
        ({"tax_code": "RCC"}, "no valid tax code"),
        ({"surname": "Bianchi"}, "part of the name"),
        ({"postcode": "1", "town": "Bozen"}, "has 5 digits"),
        ({"address": "Weg 1", "street": "Weg 2"}, "either the address"),
    ):
        assert says in api("patch", f"guests/{guest['id']}/", wrong).text
    assert api("get", f"guests/{guest['id']}/").json()["address"] == ""
