"""The people in a room."""

from functools import partial
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from reservations.models import IdentityDocument, Occupant, Stay
from reservations.occupants.checks import MAX_OCCUPANTS
from reservations.occupants.party import Party, with_occupants
from reservations.occupants.person import STATELESS, Detail, Person, people_of
from resort.api.endpoints import Records, writes
from resort.api.fields import Code, Day, Id, Shape, optional_line
from resort.api.views.stays import ActionSerializer
from resort.workflows.occupants.save import save_occupants
from resort_core.consequence_warnings import Question
from resort_core.countries import country_names
from resort_core.staff.roles import Right
from resort_core.text import one_line

_OF_DOCUMENT = [detail for detail in Detail if detail.is_of_document]


class Citizenship(Code):
    def __init__(self) -> None:
        super().__init__("country")
        self.known = lambda: {**country_names(), STATELESS: ""}  # type: ignore[assignment]


class OccupantSerializer(Shape):
    id = Id(required=False, allow_null=True, help_text="Without it, the person is new.")
    surname = optional_line(100)
    given_names = optional_line(100)
    sex = serializers.ChoiceField(Occupant.Sex.choices, required=False, allow_blank=True)
    born_on = serializers.DateField(required=False, allow_null=True)
    birth_country = Code("country")
    birth_place = optional_line(100, help_text="An Italian town with its province, such as Andria (BT).")
    citizenship = Citizenship()
    street = optional_line(500)
    postcode = optional_line(12)
    town = optional_line(100)
    country = Code("country")
    own_arrival = Day(required=False, allow_null=True, help_text="Null: with the room.")
    own_departure = Day(required=False, allow_null=True, help_text="Null: with the room.")
    document_kind = serializers.ChoiceField(IdentityDocument.Kind.choices, required=False, allow_blank=True)
    document_police_kind = optional_line(5, help_text="The Italian police's code, if the kind is other.")
    # No `Line`, which would mask digits that look like a payment card's.
    document_number = serializers.CharField(max_length=30, required=False, allow_blank=True)
    document_issuing_country = Code("country")
    document_issued_in = optional_line(100)
    document_issued_on = serializers.DateField(required=False, allow_null=True)
    missing = serializers.ListField(
        child=serializers.CharField(),
        read_only=True,
        help_text="The fields that the property's country still needs.",
    )

    def validate_document_number(self, number: str) -> str:
        return one_line(number)


class OccupantsRequestSerializer(ActionSerializer):
    occupants = serializers.ListField(child=OccupantSerializer(), max_length=MAX_OCCUPANTS)


class OccupantsSerializer(Shape):
    stay = serializers.IntegerField(source="pk")
    version = serializers.IntegerField(source="reservation.version")
    occupants = serializers.SerializerMethodField()

    @extend_schema_field(OccupantSerializer(many=True))
    def get_occupants(self, stay: Stay) -> list[dict[str, Any]]:
        hidden = [] if self.context["request"].user.may(Right.SEE_DOCUMENTS) else _OF_DOCUMENT
        listed = []
        for member in Party(stay, self.context["hotel"]).members:
            shown = {name: value for name, value in member.person.values().items() if name not in hidden}
            listed.append({"id": member.person.id, **shown, "missing": member.missing})
        return listed


class OccupantsView(Records):
    """The people in a room. The first leads the party. The fields of a document need their own right."""

    reading = Right.SEE_RESERVATIONS
    writing = Right.SEE_DOCUMENTS
    serializer_class = OccupantsSerializer
    parts = "occupants"

    def get_queryset(self) -> QuerySet[Stay]:
        return with_occupants(Stay.objects.filter(is_online_hold=False).select_related("reservation"))

    @writes(OccupantsRequestSerializer, OccupantsSerializer)
    def update(self, request: Request, pk: int) -> Response:
        """Send the whole party: whoever is left out is removed. A field that is left out stays as it is."""
        return self.write(OccupantsRequestSerializer, self._save)

    def _save(self, data: dict[str, Any]) -> Stay:
        stay: Stay = self.get_object()
        sent = data["occupants"]
        stored = {person.id: person for person in people_of(stay)}
        people = [stored.get(each.get("id"), Person(id=each.get("id"))).with_values(each) for each in sent]
        # What was not sent is as it was just read, so that must still hold under the lock.
        seen = data.get("seen", stay.reservation.version)
        save = partial(save_occupants, stay=stay, people=people, user=self.user, seen=seen)
        try:
            save()
        except Question as question:
            self.warnings += question.consequences
            save(accepted=question.token)
        return stay
