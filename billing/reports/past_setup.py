"""The set-up by which imported history is read.

A file says neither what share of a price was tax or board, nor what an agent earned, nor how many rooms
there were. The night audit notes these from the set-up, and keeps them until the next import. What the set-up
did not have yet is filled in when it comes, because people import first and finish their set-up later.
"""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet

from billing.models import HistorySetup
from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, Company
from reservations.pricing.conditions import Conditions
from reservations.pricing.quote import Tax
from resort_core.models import Import, Property


class CommissionTerms(NamedTuple):
    percent: Decimal
    is_on_net: bool


class PastSetup:
    def __init__(self, hotel: Property) -> None:
        self._catalogue = catalogue_of(hotel)
        self._today = hotel.business_date
        self._conditions = Conditions.of(None, self._catalogue)
        noted = HistorySetup.objects.filter(after__in=_last_import().values("pk")).first()
        self.values = self._completed(noted.values if noted else {})

    @property
    def conditions(self) -> Conditions:
        prices = {code: Decimal(price) for code, price in self.values["boards"].items()}
        bands = tuple((age, Decimal(percent)) for age, percent in self.values["bands"])
        return replace(self._conditions, board_prices=prices, bands=bands)

    @property
    def sizes(self) -> dict[int, int]:
        """The rooms of each type."""
        return {int(type_id): rooms for type_id, rooms in self.values["sizes"].items() if rooms}

    def tax_on(self, kind: str, day: date) -> Tax:
        rates = self.values["taxes"][kind]
        begun = [valid_from for valid_from in rates if valid_from <= day.isoformat()]
        return Tax.from_json(rates[max(begun)]) if begun else Tax()

    def commission_of(self, broker: Company) -> CommissionTerms:
        percent, is_on_net = self.values["brokers"].get(str(broker.pk), (0, broker.commission_on_net))
        return CommissionTerms(Decimal(percent), is_on_net)

    def _completed(self, noted: dict[str, Any]) -> dict[str, Any]:
        catalogue = self._catalogue
        boards = {code: str(price) for code, price in self._conditions.board_prices.items() if price}
        bands = [[age, str(percent)] for age, percent in self._conditions.bands]
        brokers = {
            str(pk): [str(company.commission), company.commission_on_net]
            for pk, company in catalogue.companies.items()
            if company.commission
        }
        # A type that is added later was not there in the past.
        sizes = noted.get("sizes") or {str(type_id): 0 for type_id in catalogue.types}
        return {
            "boards": boards | noted.get("boards", {}),
            "bands": noted.get("bands") or bands,
            "brokers": brokers | noted.get("brokers", {}),
            "sizes": {type_id: rooms or catalogue.sizes[int(type_id)] for type_id, rooms in sizes.items()},
            "taxes": {
                kind: self._tax_rates(kind) | noted.get("taxes", {}).get(kind, {})
                for kind in (ChargeKind.LODGING, ChargeKind.BOARD)
            },
        }

    def _tax_rates(self, kind: str) -> dict[str, list[Any]]:
        """Those that have begun, by their first day."""
        return {
            rate.valid_from.isoformat(): Tax(rate.percent, rate.is_included).to_json()
            for rate in self._catalogue.tax_rates
            if rate.kind == kind and rate.valid_from <= self._today
        }


def record_past_setup(hotel: Property) -> None:
    """For the night audit."""
    if last := _last_import().first():
        HistorySetup.objects.update_or_create(after=last, defaults={"values": PastSetup(hotel).values})


def _last_import() -> QuerySet[Import]:
    published = Import.objects.filter(kind=Import.Kind.RESERVATIONS, published_at__isnull=False)
    return published.only("pk").order_by("-published_at", "-pk")[:1]
