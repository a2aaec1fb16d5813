"""The occupancy forecast, night by night."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from forecasting.outlook import current_outlook
from forecasting.rooms_sold import people_by_night
from forecasting.types_and_segments import SPLITS, parts_of
from resort.api.endpoints import Endpoint
from resort.api.fields import Day, Money, Shape
from resort_core.staff.roles import Right

_FIGURES = ("date", "capacity", "books", "forecast", "computed", "override", "low", "high")


class Rooms(serializers.FloatField):
    def to_representation(self, value: Any) -> Any:
        return round(float(value), 2)


class ForecastNightSerializer(Shape):
    date = Day()
    capacity = serializers.IntegerField()
    books = serializers.IntegerField()
    forecast = Rooms(help_text="The manager's override, or else the computed figure.")
    computed = Rooms()
    override = serializers.IntegerField(allow_null=True)
    low = Rooms(help_text="With high, the 80% interval.")
    high = Rooms()
    arrivals = Rooms()
    guests = Rooms()
    room_revenue = Money(read_only=True, allow_null=True, help_text="Only with the right to see revenue.")
    by_type = serializers.DictField(child=Rooms(), help_text="By the type's id.")
    by_segment = serializers.DictField(child=Rooms())


class ForecastSerializer(Shape):
    made_at = serializers.DateTimeField()
    basis = serializers.CharField()
    nights = ForecastNightSerializer(many=True)


class ForecastQuery(Shape):
    nights = serializers.IntegerField(min_value=1, max_value=365, default=90)


class ForecastView(Endpoint):
    """From tonight on, moved by each booking and cancellation since it was made."""

    reading = Right.SEE_FORECAST
    serializer_class = ForecastSerializer

    @extend_schema(parameters=[ForecastQuery])
    def show(self, request: Request) -> Response:
        count = self.query(ForecastQuery)["nights"]
        outlook = current_outlook(self.hotel)
        if not outlook:
            raise NotFound("There is no forecast yet.")
        nights = outlook.nights[:count]
        rows = []
        people = people_by_night(nights[0].date, nights[-1].date)
        parts = {split: parts_of(outlook, nights, split) for split in SPLITS}
        for night in nights:
            row = {name: getattr(night, name) for name in _FIGURES}
            row["arrivals"] = night.expected(people[night.date].arrivals, night.published.new_arrivals)
            row["guests"] = night.guests(people[night.date].guests)
            row["room_revenue"] = night.revenue if self.user.may(Right.SEE_REPORTS) else None
            for split, days in parts.items():
                row[f"by_{split}"] = {key: part.rooms for key, part in days[night.date].items() if part.rooms}
            rows.append(row)
        forecast = {"made_at": outlook.run.made_at, "basis": outlook.run.basis, "nights": rows}
        return Response(self.get_serializer(forecast).data)
