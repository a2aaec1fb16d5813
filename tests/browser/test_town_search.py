from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.support.files import ROOT

TOWNS = ["Castro (BG)", "Castro (LE)", "Merano (BZ)"]
FORM = """
<script type="module" src="/town-search.js"></script>
<form><input name="town" data-town-search="/towns" data-town-country="country"><input name="country"></form>
"""


def answer(route):
    """Stands in for the server."""
    address = urlsplit(route.request.url)
    if address.path == "/towns":
        [typed] = parse_qs(address.query)["q"]
        route.fulfill(json={"towns": [town for town in TOWNS if town.startswith(typed)]})
    elif address.path == "/town-search.js":
        route.fulfill(path=ROOT / "static/compliance/town-search.js")
    else:
        route.fulfill(body=FORM, content_type="text/html")


def test_a_town_is_chosen_by_keyboard_and_namesakes_are_not_guessed(page):
    page.route("**/*", answer)
    page.goto("http://127.0.0.1:8000/")
    town = page.locator("[name=town]")

    town.fill("Mer")
    expect(page.get_by_role("option")).to_have_text(["Merano (BZ)"])
    town.press("Enter")
    expect(town).to_have_value("Merano (BZ)")
    expect(page.locator("[name=country]")).to_have_value("IT")

    town.fill("Castro")
    expect(page.get_by_role("option")).to_have_count(2)
    town.press("Enter")
    expect(town).to_have_value("Castro")
    town.press("ArrowDown")
    town.press("Enter")
    expect(town).to_have_value("Castro (LE)")
