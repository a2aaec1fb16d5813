"""The set-up by which imported history is read.

A file says neither what share of a price was tax or board, nor what an agent earned, nor how many rooms
there were. The night audit notes these from the set-up, and keeps them until the next import. What the set-up
did not have yet is filled in when it comes, because people import first and finish their set-up later.
"""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet

from billing.models import HistorySetup
from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, Company
from reservations.pricing.booked_setup import Conditions
from reservations.pricing.tax_rounding import Tax
from resort_core.models import Import, Property


class CommissionTerms(NamedTuple):
    percent: Decimal
    is_on_net: bool


class _Noted(msgspec.Struct):
    """As `HistorySetup.values` holds it."""

    # By a board's code, its price.
    boards: dict[str, Decimal] = {}
    # Up to which age a child pays what percentage of it.
    bands: list[tuple[int, Decimal]] = []
    # By a company's id.
    brokers: dict[int, CommissionTerms] = {}
    # By a room type's id, its rooms.
    sizes: dict[int, int] = {}
    # By the kind of charge, and then by the rate's first day.
    taxes: dict[str, dict[date, Tax]] = {}


class PastSetup:
    def __init__(self, hotel: Property) -> None:
        self._catalogue = catalogue_of(hotel)
        self._today = hotel.business_date
        self._conditions = Conditions.of(None, self._catalogue)
        stored = HistorySetup.objects.filter(after__in=_last_import().values("pk")).first()
        noted = msgspec.convert(stored.values, _Noted, str_keys=True) if stored else _Noted()
        self._noted = self._completed(noted)

    def as_values(self) -> Any:
        return msgspec.to_builtins(self._noted, str_keys=True)

    @property
    def conditions(self) -> Conditions:
        return replace(self._conditions, board_prices=self._noted.boards, bands=tuple(self._noted.bands))

    @property
    def sizes(self) -> dict[int, int]:
        """The rooms of each type."""
        return {type_id: rooms for type_id, rooms in self._noted.sizes.items() if rooms}

    def tax_on(self, kind: str, day: date) -> Tax:
        rates = self._noted.taxes[kind]
        begun = [valid_from for valid_from in rates if valid_from <= day]
        return rates[max(begun)] if begun else Tax()

    def commission_of(self, broker: Company) -> CommissionTerms:
        return self._noted.brokers.get(broker.pk, CommissionTerms(Decimal(0), broker.commission_on_net))

    def _completed(self, noted: _Noted) -> _Noted:
        catalogue = self._catalogue
        boards = {code: price for code, price in self._conditions.board_prices.items() if price}
        brokers = {
            pk: CommissionTerms(company.commission, company.commission_on_net)
            for pk, company in catalogue.companies.items()
            if company.commission
        }
        # A type that is added later was not there in the past.
        sizes = noted.sizes or dict.fromkeys(catalogue.types, 0)
        taxed_kinds = (ChargeKind.LODGING.value, ChargeKind.BOARD.value)
        return _Noted(
            boards=boards | noted.boards,
            bands=noted.bands or list(self._conditions.bands),
            brokers=brokers | noted.brokers,
            sizes={type_id: rooms or catalogue.sizes[type_id] for type_id, rooms in sizes.items()},
            taxes={kind: self._tax_rates(kind) | noted.taxes.get(kind, {}) for kind in taxed_kinds},
        )

    def _tax_rates(self, kind: str) -> dict[date, Tax]:
        """Those that have begun, by their first day."""
        return {
            rate.valid_from: Tax(rate.percent, rate.is_included)
            for rate in self._catalogue.tax_rates
            if rate.kind == kind and rate.valid_from <= self._today
        }


def record_past_setup(hotel: Property) -> None:
    """For the night audit."""
    if last := _last_import().first():
        HistorySetup.objects.update_or_create(after=last, defaults={"values": PastSetup(hotel).as_values()})


def _last_import() -> QuerySet[Import]:
    published = Import.objects.filter(kind=Import.Kind.RESERVATIONS, published_at__isnull=False)
    return published.only("pk").order_by("-published_at", "-pk")[:1]
