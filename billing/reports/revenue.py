"""Revenue by the night that earned it: what is posted, and the booked price of nights that are not."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Expression, F, OuterRef, Q, QuerySet, Sum, Value
from django.db.models.functions import Coalesce, NullIf

from billing.models import Item, Kind, Line, Posting
from billing.reports.past_setup import PastSetup
from reservations.catalogue import catalogue_of
from reservations.child_ages import UNKNOWN_AGE
from reservations.models import ChargeKind, Night, Stay
from reservations.pricing.conditions import Conditions
from reservations.pricing.quote import ZERO, Tax
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.taxes import listed_board_price, tax_on
from resort_core.models import Property
from resort_core.money import round_money

ROOM_REVENUE = (Kind.LODGING, Kind.ROOM_FEES)


class Earned(NamedTuple):
    group: Any
    kind: str
    net: Decimal
    gross: Decimal
    is_posted: bool = True
    is_allowance: bool = False


def country_of(stay: str = "stay__") -> Expression:
    """The room's own guest counts before the one who booked, and a profile before the booking form."""
    paths = ("guest__country", "country", "reservation__guest__country", "reservation__country")
    return Coalesce(*(NullIf(f"{stay}{path}", Value("")) for path in paths), Value(""))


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
    lines = (
        Line.objects.filter(where)
        .exclude(kind=Kind.CITY_TAX)
        .annotate(group=group, is_allowance=Q(reduces__isnull=False))
    )
    rows = lines.values_list("group", "kind", "tax_percent", "tax_included", "is_allowance")
    for key, kind, percent, is_included, is_allowance, net, amount in rows.annotate(
        Sum("net"), Sum("amount")
    ):
        yield Earned(key, kind, net, _gross(Tax(percent, is_included), amount), is_allowance=is_allowance)


def unposted_earnings(hotel: Property, where: Q, group: Expression | F) -> Iterator[Earned]:
    catalogue = catalogue_of(hotel)
    currency = hotel.currency
    present = Conditions.of(None, catalogue)
    past = PastSetup(hotel)

    @cache
    def board_share(is_past: bool, board: str, adults: int, children: int, babies: int) -> Decimal:
        ages = (UNKNOWN_AGE,) * children + (0,) * babies
        party = StayRequest(
            room_type_id=0, arrival=date.min, departure=date.min, adults=adults, child_ages=ages, board=board
        )
        return listed_board_price(past.conditions if is_past else present, party, currency)

    @cache
    def rates_on(day: date) -> tuple[Tax, ...]:
        kinds = (ChargeKind.LODGING, ChargeKind.BOARD)
        if day < hotel.business_date:
            return tuple(past.tax_on(kind, day) for kind in kinds)
        return tuple(tax_on(catalogue, kind, day) for kind in kinds)

    @cache
    def net_and_gross(amount: Decimal, tax: Tax) -> tuple[Decimal, Decimal]:
        return round_money(tax.net(amount), currency), _gross(tax, amount)

    nights = unposted_nights(hotel).filter(where).annotate(group=group)
    party = (f"stay__{name}" for name in ("board", "adults", "children", "babies"))
    rows = nights.values_list("group", "date", "price", "board_price", "taxes", *party).annotate(Count("pk"))
    for key, day, price, board, stored, *who, count in rows.iterator():
        if not stored:
            board = max(min(board_share(day < hotel.business_date, *who), price), ZERO)
        taxes = map(Tax.from_json, stored) if stored else rates_on(day)
        for kind, amount, tax in zip((Kind.LODGING, Kind.BOARD), (price - board, board), taxes, strict=True):
            if amount:
                net, gross = net_and_gross(amount, tax)
                yield Earned(key, kind, net * count, gross * count, is_posted=False)


def _gross(tax: Tax, amount: Decimal) -> Decimal:
    return tax.gross(amount, tax.on(amount))
