"""Records the days that are closed already, as their reports stand."""

from collections import Counter, defaultdict
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import migrations
from django.db.models import Sum, Value
from django.db.models.functions import Coalesce, NullIf

from resort_core.money import round_money
from resort_core.text import keyword


def record_closed_days(apps: Any, schema_editor: Any) -> None:
    if house := apps.get_model("core", "Property").objects.first():
        record_statistics(apps, house.business_date)
        record_commissions(apps, house)
        leave_out_closed_rooms(apps)


def record_statistics(apps: Any, today: date) -> None:
    Statistic = apps.get_model("billing", "Statistic")
    lines = apps.get_model("billing", "Line").objects.all()
    postings = apps.get_model("billing", "Posting").objects.filter(is_withdrawn=False, date__lt=today)
    nights = apps.get_model("reservations", "Night").objects.filter(released_on=None)
    billed = lines.values("stay")
    types = {
        row[:2]: row[2] for row in nights.filter(stay__in=billed).values_list("stay", "date", "room_type")
    }
    # By stay, night and room type.
    rows: dict[tuple[int, date, int | None], Counter[str]] = defaultdict(Counter)

    arrived: Counter[int] = Counter()
    lodging = postings.filter(item="lodging").order_by("date")
    for stay, night, guests, amount, is_complimentary in lodging.values_list(
        "stay", "date", "guests", "amount", "stay__is_complimentary"
    ):
        row = rows[stay, night, types.get((stay, night))]
        row["complimentary" if is_complimentary and not amount else "sold"] = 1
        row["guests"] = guests
        row["arrivals"] = max(guests - arrived[stay], 0)
        arrived[stay] += row["arrivals"]

    city_taxes = postings.filter(item="city_tax").annotate(left=Sum("lines__amount")).filter(left__gt=0)
    for stay, night, payers, left, whole in city_taxes.values_list(
        "stay", "date", "guests", "left", "amount"
    ):
        rows[stay, night, types.get((stay, night))]["taxed"] = round(payers * left / whole)

    # Today's audit records the lines that were posted today.
    earned = lines.filter(kind__in=["lodging", "room_fees"], date__lt=today, posted_on__lt=today)
    for stay, night, type_id, net in earned.values_list("stay", "date", "room_type").annotate(Sum("net")):
        rows[stay, night, type_id]["room_revenue"] = net

    paths = ("guest__country", "country", "reservation__guest__country", "reservation__country")
    stays = apps.get_model("reservations", "Stay").objects.filter(pk__in=billed)
    stays = stays.annotate(origin=Coalesce(*(NullIf(path, Value("")) for path in paths), Value("")))
    origins = {
        pk: {"segment": segment, "channel": channel, "country": country}
        for pk, segment, channel, country in stays.values_list(
            "pk", "reservation__segment", "reservation__channel", "origin"
        )
    }
    Statistic.objects.bulk_create(
        (
            Statistic(
                day=night, night=night, stay_id=stay, room_type_id=type_id, **origins.get(stay, {}), **row
            )
            for (stay, night, type_id), row in rows.items()
        ),
        batch_size=500,
    )


def record_commissions(apps: Any, house: Any) -> None:
    Commission = apps.get_model("billing", "Commission")
    companies = apps.get_model("reservations", "Company").objects.order_by("search_name").in_bulk()
    portals = {keyword(company.name): company for company in companies.values() if company.kind == "portal"}
    portals.pop("", None)
    lines = apps.get_model("billing", "Line").objects.filter(
        kind__in=["lodging", "board", "room_fees", "cancellation"],
        stay__departure__lt=house.business_date,
        stay__status__in=["stayed", "cancelled", "no_show", "expired"],
    )
    nets: dict[int, Decimal] = defaultdict(Decimal)
    grosses: dict[int, Decimal] = defaultdict(Decimal)
    by_tax = lines.values_list("stay", "tax_percent", "tax_included")
    for stay, percent, is_included, net, amount in by_tax.annotate(Sum("net"), Sum("amount")):
        nets[stay] += net
        grosses[stay] += amount if is_included else amount + amount * percent / 100

    rows = []
    stays = apps.get_model("reservations", "Stay").objects.filter(pk__in=lines.values("stay"))
    for stay, departure, agent, channel, agreed in stays.values_list(
        "pk", "departure", "reservation__agent", "reservation__channel", "reservation__commission"
    ):
        broker = companies[agent] if agent else portals.get(keyword(channel))
        if broker is None:
            continue
        percent = broker.commission if agreed is None else agreed
        base = round_money(nets[stay] if broker.commission_on_net else grosses[stay], house.currency)
        if percent and base:
            rows.append(
                Commission(
                    day=departure,
                    stay_id=stay,
                    departure=departure,
                    broker=broker,
                    percent=percent,
                    is_on_net=broker.commission_on_net,
                    base=base,
                )
            )
    Commission.objects.bulk_create(rows, batch_size=500)


def leave_out_closed_rooms(apps: Any) -> None:
    audits = apps.get_model("billing", "NightAudit").objects
    for closure in apps.get_model("reservations", "Closure").objects.all():
        for audit in audits.filter(day__range=(closure.first_night, closure.last_night)):
            audit.sizes = [
                [type_id, 0 if closure.room_type_id in (None, type_id) else rooms]
                for type_id, rooms in audit.sizes
            ]
            audit.save(update_fields=["sizes"])


class Migration(migrations.Migration):
    dependencies = [("billing", "0004_closed_days")]

    operations = [migrations.RunPython(record_closed_days, migrations.RunPython.noop)]
