"""Folios, and the charges and payments on them."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from billing import charges, payments
from billing.folios import (
    first_folio,
    folio_of_stay,
    named_folios,
    only_stay_of,
    refuse_company_account,
    stay_in_room,
)
from billing.models import Folio, Invoice, Kind, Line, Method, Payment
from billing.overpayments import overpayment_warnings
from reservations.lock import locked_hotel
from reservations.models import Company, Reservation, Stay
from resort.api import fields
from resort.api.base import Filters, Records, audited_since, found, writes
from resort.api.fields import Day, Id, Money, Shape, words
from resort_core.audit_events import GuestErased
from resort_core.roles import Right


class Billing(Records):
    reading = Right.SEE_FOLIOS
    writing = Right.TAKE_PAYMENTS


class OnFolio(Shape):
    """Names the folio in one of three ways."""

    folio = Id(required=False)
    reservation = Id(required=False, help_text="Or this reservation's first folio.")
    room_number = fields.Line(
        max_length=20, required=False, help_text="Or that of the guests who are in this room."
    )

    def validate(self, data: Any) -> Any:
        if sum(name in data for name in ("folio", "reservation", "room_number")) != 1:
            raise serializers.ValidationError("Give one of folio, reservation and room_number.")
        return data


def folio_in(data: dict[str, Any]) -> tuple[Folio, Stay | None]:
    """Takes its name out of the data. Under the lock, so that no room is charged as its guests leave."""
    if number := data.pop("room_number", None):
        stay = stay_in_room(number)
        return folio_of_stay(stay), stay
    if "reservation" in data:
        folio = first_folio(found(Reservation.objects.all(), "reservation", data.pop("reservation")))
    else:
        folio = found(named_folios(), "folio", data.pop("folio"))
    refuse_company_account(folio)
    return folio, only_stay_of(folio)


class FolioSerializer(Shape):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    reservation = serializers.IntegerField(source="reservation_id", allow_null=True)
    block = serializers.IntegerField(source="block_id", allow_null=True)
    company = serializers.IntegerField(
        source="company_id", allow_null=True, help_text="With no reservation or block, this is its account."
    )
    payer = serializers.CharField(source="payer_name", allow_blank=True)
    balance = Money(read_only=True, help_text="What is posted, less what is paid.")
    uninvoiced = Money(read_only=True)


class FolioFilters(Filters):
    reservation = Id(required=False)


class FoliosView(Billing):
    """A reservation gets its first folio with its first charge or payment."""

    serializer_class = FolioSerializer
    filters = FolioFilters

    def get_queryset(self) -> QuerySet[Folio]:
        return named_folios()

    def changed_since(self, moment: datetime) -> Q:
        changed = Q(pk__in=audited_since(Folio, moment)) | Q(company__in=audited_since(Company, moment))
        changed |= Q(reservation__in=audited_since(Reservation, moment))
        changed |= Q(guest__changed_at__gte=moment) | Q(reservation__guest__changed_at__gte=moment)
        for rows in (Line.objects, Payment.objects):
            changed |= Q(pk__in=rows.filter(posted_at__gte=moment).values("folio"))
        return changed | Q(pk__in=Invoice.objects.filter(issued_at__gte=moment).values("folio"))


def erased_since(moment: datetime) -> Q:
    """Erasing a guest clears the texts on their bill."""
    return Q(folio__in=audited_since(Folio, moment, data__kind=GuestErased.kind()))


class PostingFilters(Filters):
    folio = Id(required=False)
    reservation = Id(required=False, source="folio__reservation")
    posted_on = Day(required=False, help_text="The business date.")


class ReasonSerializer(Shape):
    reason = fields.Line(max_length=200)


class ChargeSerializer(Shape):
    id = serializers.IntegerField()
    folio = serializers.IntegerField(source="folio_id")
    stay = serializers.IntegerField(source="stay_id", allow_null=True)
    date = Day()
    kind = serializers.ChoiceField(Kind.choices)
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
        [str(kind) for kind in charges.OUTLETS], help_text="It decides the tax rate."
    )
    price = Money(help_text="Each.")
    quantity = serializers.IntegerField(min_value=1, max_value=999, default=1)
    text = words(150)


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
                return charges.post_charge(folio=folio, stay=stay, user=self.user, **data)

        return self.write(NewChargeSerializer, post, 201)

    @writes(ReasonSerializer, ChargeSerializer, 201)
    @action(detail=True, methods=["post"])
    def reverse(self, request: Request, pk: int) -> Response:
        """Answers with the reversal."""

        def reverse(data: dict[str, Any]) -> Line:
            charges.reverse_lines(folio=self.get_object().folio, line_ids=[pk], user=self.user, **data)
            return Line.objects.get(reverses=pk)

        return self.write(ReasonSerializer, reverse, 201)


class PaymentSerializer(Shape):
    id = serializers.IntegerField()
    folio = serializers.IntegerField(source="folio_id")
    method = serializers.ChoiceField(Method.choices)
    amount = Money(read_only=True, help_text="Below zero for money out.")
    note = serializers.CharField(allow_blank=True)
    corrects = serializers.IntegerField(
        source="source_id", allow_null=True, help_text="The payment refunded or moved."
    )
    invoice = serializers.IntegerField(
        source="invoice_id", allow_null=True, help_text="The one that it was meant for."
    )
    value_on = Day(allow_null=True, help_text="The bank's value date, where it was entered.")
    posted_on = Day()


class NewPaymentSerializer(OnFolio):
    method = serializers.ChoiceField([str(method) for method in payments.AT_THE_DESK])
    amount = Money()
    note = words(200)
    value_on = Day(required=False, help_text="The bank's value date.")


class RefundSerializer(ReasonSerializer):
    amount = Money()


class PaymentsView(Billing):
    serializer_class = PaymentSerializer
    filters = PostingFilters

    def get_queryset(self) -> QuerySet[Payment]:
        return Payment.objects.all()

    def changed_since(self, moment: datetime) -> Q:
        return Q(posted_at__gte=moment) | erased_since(moment)

    @writes(NewPaymentSerializer, PaymentSerializer, 201)
    def create(self, request: Request) -> Response:
        """Records money that was taken, in the shift of the token's user."""

        def take(data: dict[str, Any]) -> Payment:
            with locked_hotel() as hotel:
                folio, _ = folio_in(data)
                self.warnings += overpayment_warnings(folio, data["amount"], hotel)
                return payments.take_payment(folio=folio, user=self.user, **data)

        return self.write(NewPaymentSerializer, take, 201)

    @writes(RefundSerializer, PaymentSerializer, 201)
    @action(detail=True, methods=["post"])
    def refund(self, request: Request, pk: int) -> Response:
        """By the payment's own method. Answers with the refund."""
        return self.write(
            RefundSerializer,
            lambda data: payments.refund(payment=self.get_object(), user=self.user, **data),
            201,
        )
