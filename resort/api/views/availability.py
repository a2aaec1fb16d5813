"""The rooms that are free, by night and type."""

from datetime import timedelta
from itertools import product

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from reservations.inventory.availability import Availability
from resort.api.endpoints import Endpoint
from resort.api.fields import Day, Nights, Shape
from resort_core.dates import nights_between
from resort_core.staff.roles import Right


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
