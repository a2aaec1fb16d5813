"""Rooms, persons and room revenue of the nights that are billed, by the day that counts them.

Like the journal, a day records the difference between how the stays stand and what earlier days have
recorded. So a closed day never changes, and the open one shows whatever was corrected since.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import F, Q, Sum

from billing.models import Item, Line, Posting, Statistic
from billing.reports.city_tax_rows import billed_city_tax
from billing.reports.guest_origin import origin_of
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.sold_nights_and_room_revenue import ROOM_REVENUE
from reservations.models import Night, Stay
from reservations.pricing.city_tax import CityTaxCount
from resort_core.bulk_writes import batches
from resort_core.models import Property

_COUNTS = ("sold", "complimentary", "arrivals", "guests", "taxed")
_MEASURES = (*_COUNTS, "room_revenue")
# For so long after a departure, a corrected country, segment or channel still reaches the reports.
CORRECTABLE_FOR = timedelta(60)


class _Origin(NamedTuple):
    segment: str = ""
    channel: str = ""
    country: str = ""


class _StayNight(NamedTuple):
    stay_id: int | None
    night: date
    room_type_id: int | None
    origin: _Origin


def statistics(query: ReportQuery, field: str) -> Iterator[tuple[Any, dict[str, Any]]]:
    """The period's measures, each with its value of that field. A value can come more than once."""
    closed = Statistic.objects.filter(day__range=query.days).values_list(field)
    for key, *sums in closed.annotate(*(Sum(name) for name in _MEASURES)):
        yield key, dict(zip(_MEASURES, sums, strict=True))
    for row in _open_day(query):
        yield getattr(row, field), {name: getattr(row, name) for name in _MEASURES}


def statistics_by_night(query: ReportQuery, *fields: str) -> Iterator[tuple[Any, ...]]:
    """Those fields of each of the period's rows. A stay's night can come more than once."""
    yield from Statistic.objects.filter(day__range=query.days).values_list(*fields).iterator()
    for row in _open_day(query):
        yield tuple(getattr(row, name) for name in fields)


def _open_day(query: ReportQuery) -> list[Statistic]:
    return [row for row in unrecorded_statistics(query.hotel, through=query.last) if row.day >= query.first]


def record_statistics(hotel: Property) -> None:
    """For the night audit, once the night is posted."""
    Statistic.objects.bulk_create(unrecorded_statistics(hotel, through=hotel.business_date), batch_size=500)


def unrecorded_statistics(hotel: Property, *, through: date) -> list[Statistic]:
    today = hotel.business_date
    new_lines = Line.objects.filter(Q(posted_on=today) | Q(counted_on__gte=today))
    # Only imported history counts on a closed day.
    history = set(new_lines.filter(counted_on__lt=today).values_list("stay", "date"))
    if through < today and not history:
        return []

    newly_billed = new_lines.exclude(stay=None).values_list("stay", flat=True)
    stay_ids = sorted({*_stays_to_compare(today), *newly_billed})
    origins: dict[int | None, _Origin] = {None: _Origin()}
    changes: dict[tuple[date, _StayNight], Counter[str]] = defaultdict(Counter)
    for batch in batches(stay_ids, 900):
        origins |= _origins(batch)
        for stay_night, difference in _differences(batch, origins):
            is_history = (stay_night.stay_id, stay_night.night) in history
            day = stay_night.night if is_history else max(stay_night.night, today)
            changes[day, stay_night].update(difference)

    earned = new_lines.filter(kind__in=ROOM_REVENUE).values_list("counted_on", "stay", "date", "room_type")
    for day, stay_id, night, type_id, net in earned.annotate(Sum("net")):
        changes[day, _StayNight(stay_id, night, type_id, origins[stay_id])]["room_revenue"] += net

    return [
        Statistic(
            day=day,
            stay_id=stay_night.stay_id,
            night=stay_night.night,
            room_type_id=stay_night.room_type_id,
            **stay_night.origin._asdict(),
            **{name: measures[name] for name in _MEASURES},
            city_tax_rows={row: count for row, count in measures.items() if count and row not in _MEASURES},
        )
        for (day, stay_night), measures in changes.items()
        if day <= through and any(measures.values())
    ]


def _stays_to_compare(today: date) -> set[int]:
    """Those that can differ from their record without a new line on their bill."""
    present = Q(status=Stay.Status.IN_HOUSE) | Q(departure__gte=today, arrival__lte=today)
    recent = Statistic.objects.filter(day__gte=today - CORRECTABLE_FOR).exclude(stay=None)
    relabelled = recent.exclude(**origin_of()).values_list("stay", flat=True)
    return {*Stay.objects.filter(present).values_list("pk", flat=True), *relabelled}


def _origins(stay_ids: Sequence[int]) -> dict[int | None, _Origin]:
    rows = Stay.objects.filter(pk__in=stay_ids).values_list(F("pk"), *origin_of("").values())
    return {pk: _Origin(*origin) for pk, *origin in rows}


def _differences(
    stay_ids: Sequence[int], origins: dict[int | None, _Origin]
) -> Iterator[tuple[_StayNight, dict[str, Any]]]:
    """The counts as they stand, less their record. Recorded revenue follows a changed origin."""
    yield from _counts(stay_ids, origins)
    recorded = Statistic.objects.filter(stay__in=stay_ids)
    for row in recorded.values("stay", "night", "room_type", "city_tax_rows", *_Origin._fields, *_MEASURES):
        origin = _Origin(*(row[name] for name in _Origin._fields))
        stay_night = _StayNight(row["stay"], row["night"], row["room_type"], origin)
        measures = {name: row[name] for name in _MEASURES} | (row["city_tax_rows"] or {})
        yield stay_night, {name: -value for name, value in measures.items()}
        yield stay_night._replace(origin=origins[row["stay"]]), {"room_revenue": row["room_revenue"]}


def _counts(
    stay_ids: Sequence[int], origins: dict[int | None, _Origin]
) -> Iterator[tuple[_StayNight, dict[str, int]]]:
    """The measures, and beside them the guests by their row in the city tax return."""
    city_taxes = billed_city_tax(stay_ids)
    nights = Night.objects.filter(stay__in=stay_ids, released_on=None)
    types = {(stay_id, night): pk for stay_id, night, pk in nights.values_list("stay", "date", "room_type")}

    arrived: Counter[int] = Counter()
    lodging = Posting.objects.filter(stay__in=stay_ids, item=Item.LODGING, is_withdrawn=False)
    fields = ("stay", "date", "guests", "amount", "stay__is_complimentary", "city_tax_count")
    lodging_rows = lodging.order_by("date").values_list(*fields)
    for stay_id, night, guests, amount, is_complimentary, count in lodging_rows:
        is_free = is_complimentary and not amount
        # Somebody who joins the party later arrives on that day.
        arrivals = max(guests - arrived[stay_id], 0)
        arrived[stay_id] += arrivals
        city_tax = city_taxes[stay_id, night]
        counts = {
            "complimentary" if is_free else "sold": 1,
            "arrivals": arrivals,
            "guests": guests,
            "taxed": city_tax.taxed,
            **city_tax.rows(CityTaxCount.read(count) if count else None),
        }
        yield _StayNight(stay_id, night, types.get((stay_id, night)), origins[stay_id]), counts
