"""The city tax return for a period: guests, nights and the amount, by tariff and by reason for exemption."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Sum

from billing.models import Line, LineKind
from billing.reports.imported_and_unbilled_nights import unposted_nights
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import CORRECTIONS, Column, ReportTable
from compliance.city_tax.rows import BY_HAND, RowNames, is_taxed, row_order
from compliance.city_tax.stay_figures import StayFigures, figures_by_stay
from reservations.models import Stay
from reservations.pricing.quote import ZERO
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.dates import short
from resort_core.models import Property
from resort_core.text import plural

_OTHER_PERIOD = "Nights that were billed in another period"
_AMOUNT = Column("City tax", "money")


def city_tax_return(hotel: Property, first: date, last: date) -> "CityTaxReturn":
    return CityTaxReturn(ReportQuery(hotel, first, last))


class CityTaxReturn:
    """Amounts are the levy that the town gets, without VAT."""

    def __init__(self, query: ReportQuery) -> None:
        self._query = query
        self._stays = figures_by_stay(query)
        self._names = RowNames(query.hotel.currency)
        self._guests: Counter[str] = Counter()
        self._nights: Counter[str] = Counter()
        self._amounts: dict[str, Decimal] = defaultdict(Decimal)
        for stay in self._stays.values():
            for row, nights in stay.nights.items():
                self._nights[row] += nights
                self._guests[row] += stay.guests_in(row)
            for row, amount in stay.amounts.items():
                self._amounts[row] += amount

        self.guests = sum(stay.guests for stay in self._stays.values())
        self.nights = self._nights.total()
        self.taxed = sum(nights for row, nights in self._nights.items() if is_taxed(row))
        self.exempt = self.nights - self.taxed
        # As the journal has it, which goes by the day of posting.
        posted = Line.objects.filter(posted_on__range=query.days, kind=LineKind.CITY_TAX)
        self.total: Decimal = posted.aggregate(sum=Sum("net", default=0))["sum"]
        # Imported nights count on their own days, but are billed on the day after the import at the latest.
        self._other_period = self.total - sum(self._amounts.values(), ZERO)

    @cached_property
    def summary(self) -> ReportTable:
        rows: list[list[Any]] = []
        for row in sorted({*self._nights, *self._amounts}, key=row_order):
            counts = ["", ""] if row == BY_HAND else [self._guests[row], self._nights[row]]
            amount = self._amounts.get(row, "")
            if any(counts) or amount:
                rows.append([self._names.with_kind(row), *counts, amount])
        if self._other_period:
            rows.append([_OTHER_PERIOD, "", "", self._other_period])
        return ReportTable(
            [Column("Tariff or reason"), Column("Guests", "count"), Column("Nights", "count"), _AMOUNT],
            rows,
            total=["Total", self.guests, self.nights, self.total],
            notes=[
                "The amount is what the town gets, without VAT. It equals the journal’s city tax payable.",
                "A guest can be in two rows, and is in the total once.",
                CORRECTIONS,
            ],
        )

    @cached_property
    def stays(self) -> ReportTable:
        """By arrival."""
        listed = sorted(self._listed_stays(), key=lambda stay: (stay.arrival, stay.pk))
        rows = [
            [
                stay.reservation.reference,
                stay.title,
                stay.arrival,
                stay.departure,
                *self._cells(self._stays[stay.pk]),
            ]
            for stay in listed
        ]
        if None in self._stays:
            rows.append(["", "Posted by hand, to no room", "", "", *self._cells(self._stays[None])])
        if self._other_period:
            rows.append(["", _OTHER_PERIOD, "", "", *self._cells(StayFigures())[:-1], self._other_period])
        return ReportTable(
            [
                Column("Reference"),
                Column("Guest", "prose"),
                Column("Arrival", "day"),
                Column("Departure", "day"),
                *(Column(heading, "count") for heading in ("Guests", "Nights", "Taxed", "Exempt")),
                Column("Why exempt", "prose"),
                _AMOUNT,
            ],
            rows,
            notes=["Only the nights of this period, and corrections that were made in it."],
            links={place: stay.reservation.get_absolute_url() for place, stay in enumerate(listed)},
        ).with_sums()

    @cached_property
    def warnings(self) -> list[str]:
        """What the figures lack."""
        hotel = self._query.hotel
        yesterday = hotel.business_date - timedelta(1)
        warnings = []
        if self._query.last > yesterday:
            warnings.append(
                f"This period is not closed. The night audit has posted the nights up to {short(yesterday)}, "
                "so the figures will still change."
            )
        past = (self._query.first, min(self._query.last, yesterday))
        if unbilled := unposted_nights(hotel).filter(date__range=past).count():
            warnings.append(
                f"This leaves out {plural(unbilled, 'imported room night')} that Resort has not billed. "
                "Take their city tax from your old system."
            )
        return warnings

    def _listed_stays(self) -> list[Stay]:
        stays = Stay.objects.select_related("guest", "reservation__guest")
        stays = stays.defer("terms", "conditions", "extras")
        ids = [pk for pk in self._stays if pk]
        return [stay for batch in batches(ids, IDS_AT_ONCE) for stay in stays.filter(pk__in=batch)]

    def _cells(self, stay: StayFigures) -> list[Any]:
        nights = stay.nights
        exempt = sorted((row for row in nights if not is_taxed(row)), key=row_order)
        why = "; ".join(f"{self._names.of(row)}: {nights[row]}" for row in exempt)
        exempt_nights = sum(nights[row] for row in exempt)
        all_nights = sum(nights.values())
        return [stay.guests, all_nights, all_nights - exempt_nights, exempt_nights, why, stay.amount]
