"""The demo's own charge categories and account numbers. Its adviser and its own numbers are invented."""

from decimal import Decimal

from billing.charges_by_hand import post_charge
from billing.folios import first_folio
from billing.night_postings import stays_in_house
from compliance.accounting.accounts import CITY_TAX, accounts_to_number, revenue_account
from compliance.accounting.charts import CHARTS_BY_COUNTRY
from compliance.accounting.numbering import Number, Numbering, save_accounts, start_from_chart
from compliance.models.accounting import AccountingSettings
from online.translations import save_translations
from reservations.models import ChargeCategory
from reservations.setup.charge_categories import add_category
from resort.demo.rates import TAX_RATES
from resort_core.duties import Duty
from resort_core.models import Property, User

_TRANSLATIONS = {
    "de": {"Parking": "Parkplatz", "Ski passes": "Skipässe"},
    "it": {"Parking": "Parcheggio", "Ski passes": "Skipass"},
}


def add_accounting(user: User) -> None:
    """After everything else is billed, so that every account that the books have used gets a number."""
    hotel = Property.current()
    if not hotel.has(Duty.ACCOUNTANT):
        return
    parking = ChargeCategory(name="Parking")
    ski_passes = ChargeCategory(name="Ski passes")
    _, standard_rate = TAX_RATES[hotel.country]
    since = hotel.business_date.replace(month=1, day=1)
    add_category(category=parking, percent=Decimal(standard_rate), valid_from=since, user=user)
    add_category(category=ski_passes, percent=Decimal(0), valid_from=since, user=user)
    for language, texts in _TRANSLATIONS.items():
        save_translations(language=language, texts=texts, user=user)
    for place, stay in enumerate(stays_in_house().order_by("id")[:6]):
        category, price = (parking, 12) if place % 3 else (ski_passes, 68)
        folio = first_folio(stay.reservation)
        post_charge(folio=folio, stay=stay, category=category, price=Decimal(price), quantity=2, user=user)
    _number_accounts(ski_passes, user)


def _number_accounts(passed_on: ChargeCategory, user: User) -> None:
    hotel = Property.current()
    if charts := CHARTS_BY_COUNTRY.get(hotel.country):
        start_from_chart(chart=charts[0], user=user)
    accounts = accounts_to_number(hotel)
    numbers = {account: Number(str(9100 + 10 * place)) for place, account in enumerate(accounts)}
    numbers |= Numbering.current().numbers
    if passed_through := numbers.get(f"{CITY_TAX}@0"):
        numbers[revenue_account(passed_on.key, Decimal(0))] = passed_through
    settings = AccountingSettings.current()
    settings.adviser_number = 1001
    settings.client_number = 1
    save_accounts(settings=settings, numbers=numbers, user=user)
