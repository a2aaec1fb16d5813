import pytest
from django.http import HttpResponse
from django.urls import path, reverse

from inquiries.handling import record_inquiry
from reservations.models import Reservation, Stay
from resort import urls
from resort.core.models import Import
from resort.core.roles import Right, Role
from resort.workflows.nightly import request_run
from tests.support.files import ROOT, stay

EVERYONE = set(Role)
MANAGER, DESK, REVENUE, BOOKS = {"manager"}, {"front_desk"}, {"revenue"}, {"bookkeeper"}
PUBLIC = {"setup", "sign_in", "sign_out"}
ALLOWED = {
    **dict.fromkeys(["dashboard", "password"], EVERYONE),
    **dict.fromkeys(["reservations", "misfits", "reservation"], MANAGER | DESK | REVENUE | BOOKS),
    **dict.fromkeys(["give_room", "new_inquiry", "mark_inquiry"], MANAGER | DESK),
    **dict.fromkeys(["inquiries", "inquiry", "forecast", "job_progress"], MANAGER | DESK | REVENUE),
    "monthly": MANAGER | REVENUE | BOOKS,
    "nightly": MANAGER | REVENUE,
    **dict.fromkeys(["imports", "import", "property", "rooms", "staff", "new_staff", "edit_staff"], MANAGER),
}
urlpatterns = [*urls.urlpatterns, path("forgotten/", lambda request: HttpResponse("secret"))]


@pytest.fixture
def addresses(load, staff):
    load([stay("1", 0, guest_name="Ada Example")])
    keys = {
        "reservation": Reservation.objects.get().pk,
        "give_room": Stay.objects.get().pk,
        "import": Import.objects.get().pk,
        "job_progress": request_run(reason="Test").pk,
        "edit_staff": staff["revenue"].pk,
        **dict.fromkeys(["inquiry", "mark_inquiry"], record_inquiry(guest="Bo Example").pk),
    }
    return {name: reverse(name, args=[keys[name]] if name in keys else []) for name in ALLOWED}


def test_every_url_is_accounted_for():
    assert {pattern.name for pattern in urls.urlpatterns} == PUBLIC | set(ALLOWED)


@pytest.mark.parametrize("role", Role)
def test_each_role_reaches_its_pages_and_no_others(as_role, addresses, role):
    client = as_role(role)
    for name, address in addresses.items():
        if role in ALLOWED[name]:
            assert client.get(address).status_code in (200, 405), name
        else:
            assert client.get(address).status_code == client.post(address).status_code == 403, name


def test_a_stranger_is_sent_to_sign_in(client, addresses):
    for address in addresses.values():
        assert client.get(address).url.startswith("/sign-in/")
        assert client.post(address).url.startswith("/sign-in/")


@pytest.mark.urls(__name__)
def test_a_view_without_a_right_is_closed_even_to_the_manager(as_role):
    assert as_role("manager").get("/forgotten/").status_code == 403


def test_an_oversized_request_is_refused_by_its_length(as_role):
    response = as_role("manager").post("/imports/", CONTENT_LENGTH=str(151 * 10**6))
    assert response.status_code == 413
    assert "limit of 150 MB" in response.text


def test_the_demo_is_labelled_on_every_page(as_role, addresses, settings):
    settings.DEMO_LABEL = "All simulated"
    client = as_role("manager")
    for address in [*addresses.values(), "/sign-in/", "/setup/", "/nowhere/"]:
        response = client.get(address)
        assert "All simulated" in response.text or "<html" not in response.text, address


def test_the_docs_show_the_table_in_the_code():
    lines = [line for line in (ROOT / "docs/roles.md").read_text().splitlines() if line.startswith("| ")]
    documented = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]
    assert documented == [
        ["Right", *Role.labels],
        *([right.label, *("yes" if role in right.roles else "" for role in Role)] for right in Right),
    ]
