import pytest

from resort_core.duties import Duty
from resort_core.models import Property

PAGE = "/settings/legal-duties/"


@pytest.mark.parametrize(
    ("country", "has", "lacks"),
    [
        ("IT", {Duty.POLICE_FILE, Duty.FATTURAPA}, {Duty.REGISTRATION_FORM, Duty.FACTUR_X, Duty.DATEV}),
        ("AT", {Duty.REGISTRATION_FORM, Duty.FACTUR_X}, {Duty.POLICE_FILE, Duty.ROSS1000}),
        ("DE", {Duty.REGISTRATION_FORM, Duty.DATEV}, {Duty.POLICE_FILE, Duty.FATTURAPA}),
        ("PT", set(), set(Duty)),
    ],
)
def test_duties_follow_the_country(country, has, lacks):
    duties = set(Property(country=country).duties)
    assert has <= duties
    assert not lacks & duties


def test_a_manager_switches_duties_off_and_on_again(as_role):
    Property.objects.update(country="IT")
    client = as_role("manager")
    for ticked in ([Duty.POLICE_FILE, Duty.BANK], [], [Duty.ROSS1000]):
        client.post(PAGE, {"duties": ticked, "version": client.get(PAGE).context["version"]})
        assert Property.current().duties == ticked
    assert client.post(PAGE, {"duties": [Duty.DATEV]}).context["form"].errors


def test_a_hotel_elsewhere_has_no_such_page(as_role):
    client = as_role("manager")
    assert client.get(PAGE).status_code == 404
    assert PAGE not in client.get("/settings/").text
