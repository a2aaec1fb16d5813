"""Who reaches the pages that exist only in some countries."""

import pytest
from django.urls import reverse

from resort_core.models import Property
from resort_core.staff.roles import Role

MANAGER, DESK, REVENUE, BOOKS, _ = ({role} for role in Role)
ALL_THREE = "IT AT DE"
# Roles, countries and pages. After a colon come a page's arguments, which need name no record.
_WHO = [
    (MANAGER, ALL_THREE, "legal_duties city_tax_reasons statistics_settings document_retention"),
    (MANAGER, "IT", "police_start fatturapa_settings"),
    (MANAGER, "AT DE", "registration_settings"),
    (MANAGER | DESK, "IT", "police police_report police_tables police_batch:1 police_file:1"),
    (MANAGER | DESK | BOOKS | REVENUE, "IT", "police_towns"),
    (MANAGER | DESK, "AT DE", "registration_forms print_registration_forms registration_archive"),
    (MANAGER | DESK, "AT DE", "registration_form_pdf:1 stay_registration:1 registration_tablet:1:0"),
    (MANAGER | DESK | BOOKS, ALL_THREE, "guest_statistics city_tax"),
    (MANAGER | DESK | BOOKS, ALL_THREE, "e_invoices e_invoice_zip make_e_invoice:1"),
    (MANAGER | DESK | BOOKS, ALL_THREE, "e_invoice_xml:1:fatturapa e_invoice_recipient:1"),
    (MANAGER | DESK | BOOKS, ALL_THREE, "invoice_deposit:1 deposit_receipt:1 till_receipt:1"),
    (MANAGER | DESK | BOOKS, "IT", "fatturapa_file:1 ross1000 ross1000_file:1"),
    (MANAGER | BOOKS, ALL_THREE, "month_end accounts month_end_month:1999-01 month_end_bundle:1"),
    (MANAGER | BOOKS, ALL_THREE, "bank bank_check bank_transfer:1 credit_deposit:1"),
]
PAGES = [(page.split(":"), roles, where) for roles, where, pages in _WHO for page in pages.split()]
BY_COUNTRY = {name for (name, *_), _, _ in PAGES}


@pytest.mark.parametrize("country", ["IT", "AT", "DE", "PT"])
def test_each_role_reaches_the_pages_of_its_country_and_no_others(as_role, books, country):
    Property.objects.update(country=country)
    for role in Role:
        client = as_role(role)
        for (name, *arguments), roles, where in PAGES:
            address = reverse(name, args=arguments)
            status = client.get(address).status_code
            if role not in roles:
                assert status == client.post(address).status_code == 403, (name, role)
            elif country not in where:
                assert status == client.post(address).status_code == 404, name
            else:
                assert status in ((404, 405) if arguments else (200, 405)), name


def test_a_stranger_is_sent_to_sign_in(client, hotel):
    Property.objects.update(country="IT")
    for (name, *arguments), _, _ in PAGES:
        assert client.get(reverse(name, args=arguments)).url.startswith("/sign-in/")


@pytest.mark.parametrize(("country", "has_them"), [("IT", True), ("DE", True), ("PT", False)])
def test_the_menu_and_the_set_up_follow_the_country(as_role, country, has_them):
    Property.objects.update(country=country)
    page = as_role("manager").get("/settings/").text
    assert [word in page for word in ("Authorities", "Accountant", "Legal duties")] == [has_them] * 3
