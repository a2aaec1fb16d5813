"""Which nights count as sold, what counts as room revenue, and what posted lines have earned."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Expression, F, Q, QuerySet, Sum

from billing.models import Line, LineKind
from reservations.models import Night, Stay
from reservations.pricing.tax_rounding import Tax
from resort_core.models import Property

# Room revenue is the net of these kinds: without tax, board and cancellation fees.
ROOM_REVENUE = (LineKind.LODGING, LineKind.ROOM_FEES)


class Earned(NamedTuple):
    group: Any
    kind: str
    net: Decimal
    gross: Decimal
    is_posted: bool = True
    is_allowance: bool = False
    category_id: int | None = None


def sold_nights(hotel: Property) -> QuerySet[Night]:
    """A past night counts only if its guests came."""
    missed = Q(date__lt=hotel.business_date, stay__status=Stay.Status.CONFIRMED)
    return Night.objects.filter(released_on=None, held_until=None).exclude(missed)


def posted_earnings(where: Q, group: Expression | F) -> Iterator[Earned]:
    lines = Line.objects.filter(where).exclude(kind=LineKind.CITY_TAX)
    lines = lines.annotate(group=group, is_allowance=Q(reduces__isnull=False))
    rows = lines.values_list("group", "kind", "category", "tax_percent", "tax_included", "is_allowance")
    sums = rows.annotate(Sum("net"), Sum("amount"))
    for key, kind, category_id, percent, is_included, is_allowance, net, amount in sums:
        gross = Tax(percent, is_included).exact_gross(amount)
        yield Earned(key, kind, net, gross, is_allowance=is_allowance, category_id=category_id)
