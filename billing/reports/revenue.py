"""Revenue by the night that earned it: what is posted, and the booked price of nights that are not."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db.models import Count, Exists, Expression, F, OuterRef, Q, QuerySet, Sum, Value
from django.db.models.functions import Coalesce, NullIf

from billing.models import Item, Line, LineKind, Posting
from billing.reports.past_setup import PastSetup
from reservations.catalogue import catalogue_of
from reservations.child_ages import UNKNOWN_AGE
from reservations.models import ChargeKind, Night, Stay
from reservations.pricing.conditions import Conditions
from reservations.pricing.quote import ZERO
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.tax_rounding import Tax
from reservations.pricing.taxes import listed_board_price, tax_on
from resort_core.models import Property

# Room revenue is the net of these kinds: without tax, board and cancellation fees.
ROOM_REVENUE = (LineKind.LODGING, LineKind.ROOM_FEES)
_PARTY = ("stay__board", "stay__adults", "stay__children", "stay__babies")


class Earned(NamedTuple):
    group: Any
    kind: str
    net: Decimal
    gross: Decimal
    is_posted: bool = True
    is_allowance: bool = False


class UnpostedSale(NamedTuple):
    """Nights that are alike, and not billed here."""

    group: Any
    nights: int
    is_complimentary: bool
    earnings: list[Earned]


def country_of(stay: str = "stay__") -> Expression:
    """The room's own guest counts before the one who booked, and a profile before the booking form."""
    paths = ("guest__country", "country", "reservation__guest__country", "reservation__country")
    countries = [NullIf(f"{stay}{path}", Value("")) for path in paths]
    return Coalesce(*countries, Value(""))


def sold_nights(hotel: Property) -> QuerySet[Night]:
    """A past night counts only if its guests came."""
    missed = Q(date__lt=hotel.business_date, stay__status=Stay.Status.CONFIRMED)
    return Night.objects.filter(released_on=None, held_until=None).exclude(missed)


def unposted_nights(hotel: Property) -> QuerySet[Night]:
    """Those to come, and imported history."""
    posting = Posting.objects.filter(
        stay=OuterRef("stay"), date=OuterRef("date"), item=Item.LODGING, is_withdrawn=False
    )
    return sold_nights(hotel).filter(~Exists(posting))


def earnings(hotel: Property, where: Q, group: Expression | F) -> Iterator[Earned]:
    """By the night that each is for, with all later corrections. A report goes by `Line.counted_on`.

    `where` and `group` hold for lines and nights alike: both have a date, a room type and a stay.
    """
    yield from posted_earnings(where, group)
    yield from unposted_earnings(hotel, where, group)


def posted_earnings(where: Q, group: Expression | F) -> Iterator[Earned]:
    lines = Line.objects.filter(where).exclude(kind=LineKind.CITY_TAX)
    lines = lines.annotate(group=group, is_allowance=Q(reduces__isnull=False))
    rows = lines.values_list("group", "kind", "tax_percent", "tax_included", "is_allowance")
    sums = rows.annotate(Sum("net"), Sum("amount"))
    for key, kind, percent, is_included, is_allowance, net, amount in sums:
        gross = Tax(percent, is_included).exact_gross(amount)
        yield Earned(key, kind, net, gross, is_allowance=is_allowance)


def unposted_earnings(hotel: Property, where: Q, group: Expression | F) -> Iterator[Earned]:
    for sale in unposted_sales(hotel, where, group):
        yield from sale.earnings


def unposted_sales(hotel: Property, where: Q, group: Expression | F) -> Iterator[UnpostedSale]:
    """At their booked price. The set-up supplies the board and the taxes of an imported one."""
    catalogue = catalogue_of(hotel)
    currency = hotel.currency

    @cache
    def past_setup() -> PastSetup:
        return PastSetup(hotel)

    @cache
    def board_share(is_past: bool, board: str, adults: int, children: int, babies: int) -> Decimal:
        conditions = past_setup().conditions if is_past else Conditions.of(None, catalogue)
        ages = (UNKNOWN_AGE,) * children + (0,) * babies
        party = StayRequest(
            room_type_id=0, arrival=date.min, departure=date.min, adults=adults, child_ages=ages, board=board
        )
        return listed_board_price(conditions, party, currency)

    @cache
    def rate_on(day: date, kind: str) -> Tax:
        return past_setup().tax_on(kind, day) if day < hotel.business_date else tax_on(catalogue, kind, day)

    @cache
    def net_and_gross(amount: Decimal, tax: Tax) -> tuple[Decimal, Decimal]:
        return tax.rounded_net(amount, currency), tax.exact_gross(amount)

    nights = unposted_nights(hotel).filter(where).annotate(group=group)
    alike = nights.values_list(
        "group", "date", "price", "board_price", "taxes", "stay__is_complimentary", *_PARTY
    )
    for key, day, price, board, taxes, is_complimentary, *party, count in alike.annotate(
        Count("pk")
    ).iterator():
        if taxes:
            lodging_tax, board_tax = msgspec.convert(taxes, tuple[Tax, Tax])
        else:
            lodging_tax = rate_on(day, ChargeKind.LODGING)
            board_tax = rate_on(day, ChargeKind.BOARD)
            listed = board_share(day < hotel.business_date, *party)
            board = max(min(listed, price), ZERO)
        earned = []
        for kind, amount, tax in (
            (LineKind.LODGING, price - board, lodging_tax),
            (LineKind.BOARD, board, board_tax),
        ):
            if amount:
                net, gross = net_and_gross(amount, tax)
                earned.append(Earned(key, kind, net * count, gross * count, is_posted=False))
        yield UnpostedSale(key, count, is_complimentary and not price, earned)
