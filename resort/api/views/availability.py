"""The property, what is free, what it costs, and the rate calendar."""

from datetime import timedelta
from itertools import product

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.models.rooms import MAX_PARTY
from reservations.pricing.rate_calendar import Cell, RateCalendar
from reservations.pricing.rate_changes import change_rates
from reservations.sales.rate_search import find_offers
from reservations.sales.stay_checks import MAX_NIGHTS
from resort.api import idempotency
from resort.api.base import Endpoint, writes
from resort.api.fields import Day, Listed, Money, Nights, Percent, Shape, ages, words
from resort_core.dates import nights_between
from resort_core.roles import Right


class NamedSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()


class RoomTypeSerializer(NamedSerializer):
    code = serializers.CharField()
    max_adults = serializers.IntegerField()
    max_guests = serializers.IntegerField()


class RoomSerializer(Shape):
    id = serializers.IntegerField()
    number = serializers.CharField()
    room_type = serializers.IntegerField(source="room_type_id")


class OnSaleSerializer(NamedSerializer):
    is_active = serializers.BooleanField()


class BoardSerializer(Shape):
    code = serializers.CharField()
    name = serializers.CharField()
    is_active = serializers.BooleanField()


class PropertySerializer(Shape):
    name = serializers.CharField(source="hotel.name")
    currency = serializers.CharField(source="hotel.currency")
    time_zone = serializers.CharField(source="hotel.time_zone")
    business_date = Day(source="hotel.business_date")
    room_types = RoomTypeSerializer(many=True, source="types")
    rooms = RoomSerializer(many=True)
    plans = OnSaleSerializer(many=True)
    boards = BoardSerializer(many=True)
    extras = OnSaleSerializer(many=True)
    companies = NamedSerializer(many=True)


class PropertyView(Endpoint):
    """The business date, and the set-up whose ids the other endpoints take."""

    reading = Right.SEE_RESERVATIONS
    serializer_class = PropertySerializer

    def show(self, request: Request) -> Response:
        catalogue = catalogue_of(self.hotel)
        kinds = ("types", "rooms", "plans", "boards", "extras", "companies")
        listed = {kind: list(getattr(catalogue, kind).values()) for kind in kinds}
        return Response(self.get_serializer({"hotel": self.hotel, **listed}).data)


class FreeSerializer(Shape):
    date = Day()
    room_type = serializers.IntegerField()
    free = serializers.IntegerField(help_text="Below zero if oversold.")


class AvailabilityView(Endpoint):
    """The rooms that are free, by night and type."""

    reading = Right.SEE_RESERVATIONS
    serializer_class = FreeSerializer

    @extend_schema(parameters=[Nights])
    def list(self, request: Request) -> Response:
        asked = self.query(Nights)
        end = asked["last"] + timedelta(1)
        availability = Availability(self.hotel, asked["first"], end)
        nights = nights_between(asked["first"], end)
        rows = [
            {"date": night, "room_type": room_type.pk, "free": availability.free(room_type.pk, night)}
            for night, room_type in product(nights, availability.catalogue.sellable_types)
        ]
        return Response(self.get_serializer(rows, many=True).data)


class PriceQuery(Shape):
    arrival = Day()
    departure = Day()
    adults = serializers.IntegerField(min_value=1, max_value=MAX_PARTY)
    child_ages = ages(required=False)
    board = words(10)
    promotion = words(30)
    company = Listed("companies", source="company_id", required=False)


class PriceSerializer(Shape):
    room_type = serializers.IntegerField()
    plan = serializers.IntegerField(source="plan.pk")
    free = serializers.IntegerField()
    total = Money(
        read_only=True, allow_null=True, help_text="With all taxes; what a booking's expected_total takes."
    )
    obstacle = serializers.CharField(allow_blank=True, help_text="Why it cannot be booked; empty if it can.")


class PricesView(Endpoint):
    """What one room costs for a stay, in every type and plan."""

    reading = Right.SEE_RESERVATIONS
    serializer_class = PriceSerializer

    @extend_schema(parameters=[PriceQuery])
    def list(self, request: Request) -> Response:
        asked = self.query(PriceQuery)
        asked["child_ages"] = tuple(asked.get("child_ages", ()))
        rows = []
        for row in find_offers(self.hotel, **asked):
            rows += [vars(offer) | {"room_type": row.room_type.pk, "free": row.free} for offer in row.offers]
        return Response(self.get_serializer(rows, many=True).data)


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
