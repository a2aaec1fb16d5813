"""The rate calendar: prices and restrictions."""

from datetime import timedelta
from itertools import product

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from reservations.catalogue import catalogue_of
from reservations.pricing.rate_calendar import Cell, RateCalendar
from reservations.pricing.rate_change_outcomes import change_rates
from reservations.sales.date_and_party_limits import MAX_NIGHTS
from resort.api import idempotency
from resort.api.endpoints import Endpoint, writes
from resort.api.fields import Day, Listed, Money, Nights, Percent, Shape
from resort_core.dates import nights_between
from resort_core.staff.roles import Right


class RateQuery(Nights):
    plan = Listed("plans")


class _Restrictions(Shape):
    min_stay = serializers.IntegerField(
        min_value=0, max_value=MAX_NIGHTS, required=False, help_text="0 is none."
    )
    max_stay = serializers.IntegerField(
        min_value=0, max_value=MAX_NIGHTS, required=False, help_text="0 is none."
    )
    closed_to_arrival = serializers.BooleanField(required=False)
    closed_to_departure = serializers.BooleanField(required=False)
    stop_sell = serializers.BooleanField(required=False)


class RateSerializer(_Restrictions):
    date = Day()
    room_type = serializers.IntegerField()
    price = Money(read_only=True, allow_null=True)


class RateChangeSerializer(Nights, _Restrictions):
    plan = Listed("plans", required=False, help_text="Left out, restrictions are set for all plans.")
    room_types = serializers.ListField(child=Listed("types"), min_length=1, max_length=200)
    weekdays = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=6),
        max_length=7,
        required=False,
        help_text="0 is Monday.",
    )
    price = Money(required=False, help_text="0 removes it.")
    change_percent = Percent(-99, 500, required=False)


class ChangedSerializer(Shape):
    cells = serializers.IntegerField()
    warnings = serializers.ListField(child=serializers.CharField())


class RatesView(Endpoint):
    reading = Right.SEE_RESERVATIONS
    writing = Right.CHANGE_RATES
    serializer_class = RateSerializer

    @extend_schema(parameters=[RateQuery])
    def list(self, request: Request) -> Response:
        """One plan's prices, and the restrictions that hold for it."""
        asked = self.query(RateQuery)
        catalogue = catalogue_of(self.hotel)
        calendar = RateCalendar(asked["first"], asked["last"], self.hotel.currency)
        plan = catalogue.plans[asked["plan"]]
        nights = nights_between(asked["first"], asked["last"] + timedelta(1))
        rows = []
        for night, room_type in product(nights, catalogue.sellable_types):
            restrictions = calendar.binding(plan, room_type.pk, night)._asdict()
            price = calendar.rate(plan, room_type.pk, night)
            rows.append(restrictions | {"date": night, "room_type": room_type.pk, "price": price})
        return Response(self.get_serializer(rows, many=True).data)

    @writes(RateChangeSerializer, ChangedSerializer)
    def create(self, request: Request) -> Response:
        """Changes the rate calendar. Whatever is left out stays as it is."""
        data = self.read(RateChangeSerializer, request.data)
        catalogue = catalogue_of(self.hotel)
        values = {name: data[name] for name in Cell._fields if name in data}

        warnings: list[str] = []

        def edit() -> int:
            outcome = change_rates(
                plan=catalogue.plans.get(data.get("plan", 0)),
                types=[catalogue.types[pk] for pk in set(data["room_types"])],
                first=data["first"],
                last=data["last"],
                weekdays=set(data.get("weekdays", range(7))),
                values=values,
                change_percent=data.get("change_percent"),
                user=self.user,
            )
            warnings.extend(map(str, outcome.repeats + outcome.standing))
            return outcome.cells

        cells = idempotency.once(request, self.user, edit)
        return Response({"cells": cells, "warnings": warnings})
