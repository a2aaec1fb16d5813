"""Charges on a folio, and their reversal."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from billing import charges_by_hand
from billing.models import Line, LineKind
from billing.reversals import reverse_lines
from reservations.lock import locked_hotel
from reservations.models import ChargeCategory
from resort.api.endpoints import writes
from resort.api.fields import Day, Listed, Money, Shape, optional_line
from resort.api.views.folios import Billing, OnFolio, PostingFilters, ReasonSerializer, erased_since, folio_in


class ChargeSerializer(Shape):
    id = serializers.IntegerField()
    folio = serializers.IntegerField(source="folio_id")
    stay = serializers.IntegerField(source="stay_id", allow_null=True)
    date = Day()
    kind = serializers.ChoiceField(LineKind.choices)
    category = serializers.IntegerField(
        source="category_id", allow_null=True, help_text="With one, the kind is `other`."
    )
    text = serializers.CharField(allow_blank=True)
    quantity = serializers.IntegerField()
    amount = Money(read_only=True)
    net = Money(read_only=True)
    tax_percent = serializers.DecimalField(6, 3, normalize_output=True)
    tax_included = serializers.BooleanField()
    reverses = serializers.IntegerField(source="reverses_id", allow_null=True)
    invoice = serializers.IntegerField(source="invoice_id", allow_null=True)
    posted_on = Day()
    counted_on = Day(help_text="The day whose revenue report has it.")


class NewChargeSerializer(OnFolio):
    kind = serializers.ChoiceField(
        [str(kind) for kind in charges_by_hand.OUTLETS],
        required=False,
        help_text="It decides the tax rate. Needed unless there is a category.",
    )
    category = Listed(
        "categories", required=False, help_text="One of the property's own, in place of the kind."
    )
    price = Money(help_text="Each.")
    quantity = serializers.IntegerField(min_value=1, max_value=999, default=1)
    text = optional_line(150)

    def validate(self, data: Any) -> Any:
        if not {"kind", "category"} & data.keys():
            raise serializers.ValidationError({"kind": "This field is required."}, "required")
        return super().validate(data)


class ChargesView(Billing):
    """A charge is never changed. A correction is another that points at it."""

    serializer_class = ChargeSerializer
    filters = PostingFilters

    def get_queryset(self) -> QuerySet[Line]:
        return Line.objects.all()

    def changed_since(self, moment: datetime) -> Q:
        return Q(posted_at__gte=moment) | Q(invoice__issued_at__gte=moment) | erased_since(moment)

    @writes(NewChargeSerializer, ChargeSerializer, 201)
    def create(self, request: Request) -> Response:
        """Posts a charge, as a restaurant's till does to a room."""

        def post(data: dict[str, Any]) -> Line:
            with locked_hotel():
                folio, stay = folio_in(data)
                if "category" in data:
                    data["category"] = ChargeCategory.objects.get(pk=data["category"])
                return charges_by_hand.post_charge(folio=folio, stay=stay, user=self.user, **data)

        return self.write(NewChargeSerializer, post, 201)

    @writes(ReasonSerializer, ChargeSerializer, 201)
    @action(detail=True, methods=["post"])
    def reverse(self, request: Request, pk: int) -> Response:
        """Answers with the reversal."""

        def reverse(data: dict[str, Any]) -> Line:
            reverse_lines(folio=self.get_object().folio, line_ids=[pk], user=self.user, **data)
            return Line.objects.get(reverses=pk)

        return self.write(ReasonSerializer, reverse, 201)
