"""Guests' profiles."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from reservations.models import Guest
from reservations.profiles import update_profile
from resort.api.endpoints import Records, writes
from resort.api.fields import Code, Line, Shape, optional_line
from resort.api.lists import Filters
from resort_core.staff.roles import Right
from resort_core.text import fold


class GuestSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = Line(max_length=200)
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)
    phone = serializers.CharField(max_length=50, required=False, allow_blank=True)
    country = Code("country")
    language = Code("language")
    address = serializers.CharField(max_length=500, required=False, allow_blank=True)
    notes = serializers.CharField(max_length=5000, required=False, allow_blank=True)
    born_on = serializers.DateField(required=False, allow_null=True)
    consents = serializers.BooleanField(required=False, allow_null=True, help_text="To marketing.")


class GuestFilters(Filters):
    name = optional_line(200, source="search_name__contains", help_text="Any part of it.")
    email = optional_line(254, source="email__iexact")

    def validate_name(self, name: str) -> str:
        return fold(name)


class GuestsView(Records):
    reading = Right.SEE_RESERVATIONS
    writing = Right.CHANGE_RESERVATIONS
    serializer_class = GuestSerializer
    filters = GuestFilters

    def get_queryset(self) -> QuerySet[Guest]:
        return Guest.objects.all()

    def changed_since(self, moment: datetime) -> Q:
        return Q(changed_at__gte=moment) | Q(batch__published_at__gte=moment)

    @writes(GuestSerializer, GuestSerializer, 201)
    def create(self, request: Request) -> Response:
        return self.write(GuestSerializer, lambda data: self._save(Guest(), data), 201)

    @writes(GuestSerializer, GuestSerializer)
    def partial_update(self, request: Request, pk: int) -> Response:
        return self.write(GuestSerializer, lambda data: self._save(self.get_object(), data))

    def _save(self, guest: Guest, data: dict[str, Any]) -> Guest:
        update_profile(guest, data, user=self.user)
        return guest
