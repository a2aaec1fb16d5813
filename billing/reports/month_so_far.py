"""The occupancy report's room revenue and ADR from the 1st up to tonight, in two queries, for the dashboard.

The closed days are the report's own figures, which each process keeps. Only the open day is read anew.
"""

from datetime import date, timedelta
from functools import lru_cache

from django.db.models import Count, F, Q, Sum, Value

from billing.models import Item, Line
from billing.reports.occupancy_and_rates import RoomFigures, figures_of
from billing.reports.revenue import ROOM_REVENUE, unposted_sales
from billing.reports.table import ReportQuery
from resort_core.models import Property

_IS_PAID_NIGHT = Q(item=Item.LODGING, reduces=None) & ~Q(stay__is_complimentary=True, posting__amount=0)
# A night's first line, or its first at a new price. A line that was only moved keeps its posting.
_BILLS_NIGHT = Q(reverses=None) & (Q(source=None) | Q(source__posting__lt=F("posting")))
_WITHDRAWS_NIGHT = Q(reverses__isnull=False, posting__is_withdrawn=True)


def month_so_far(hotel: Property) -> RoomFigures:
    """Only `revenue`, `sold` and `adr` are filled in."""
    today = hotel.business_date
    counts_today = Q(counted_on=today)
    is_night = counts_today & _IS_PAID_NIGHT
    lines = Line.objects.filter(counts_today | Q(posted_on=today), kind__in=ROOM_REVENUE)
    open_day = lines.aggregate(
        revenue=Sum("net", filter=counts_today, default=0),
        billed=Count("posting", filter=is_night & _BILLS_NIGHT, distinct=True),
        withdrawn=Count("posting", filter=is_night & _WITHDRAWS_NIGHT, distinct=True),
        history=Count("pk", filter=Q(counted_on__lt=today)),
    )
    closed = _closed_days(hotel, today, hotel.catalogue_stamp, open_day["history"])
    figures = RoomFigures(
        sold=closed.sold + open_day["billed"] - open_day["withdrawn"],
        revenue=closed.revenue + open_day["revenue"],
    )
    for sale in unposted_sales(hotel, Q(date=today), Value("")):
        figures.add_sale(sale)
    return figures


@lru_cache(maxsize=1)
def _closed_days(hotel: Property, today: date, catalogue_stamp: str, history_lines: int) -> RoomFigures:
    """Only imported history changes them.

    The last two arguments notice that: an import replaces the stamp, as does the set-up by which it is read,
    and billing an imported night adds a line that counts on a closed day.
    """
    _, whole = figures_of(ReportQuery(hotel, today.replace(day=1), today - timedelta(1), "month"))
    return whole
