"""Invoices and credit notes."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from billing.invoices.credit_notes import credit_invoice
from billing.invoices.document import Document
from billing.invoices.issue import issue_invoice
from billing.invoices.mail import mail_document
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Invoice
from compliance.e_invoices.e_invoice import e_invoice_of
from compliance.e_invoices.files import file_response, invoice_pdf, xml_of
from compliance.e_invoices.preparation import prepare_e_invoice
from compliance.e_invoices.requirements import STANDARDS_BY_SLUG
from reservations.lock import locked_hotel
from resort.api.endpoints import writes
from resort.api.fields import Day, Id, Money, Shape, optional_line
from resort.api.lists import Filters
from resort.api.views.folios import Billing, OnFolio, ReasonSerializer, folio_in


class TaxSerializer(Shape):
    percent = serializers.DecimalField(6, 3, normalize_output=True)
    is_included = serializers.BooleanField()
    base = Money(read_only=True)
    amount = Money(read_only=True)


class InvoiceSerializer(Shape):
    id = serializers.IntegerField()
    number = serializers.CharField()
    folio = serializers.IntegerField(source="folio_id")
    credits = serializers.IntegerField(
        source="credits_id", allow_null=True, help_text="For a credit note, its invoice."
    )
    is_advance = serializers.BooleanField(help_text="It is for a taxed deposit, or credits one.")
    buyer = serializers.CharField()
    issued_on = Day()
    due_on = Day()
    total = Money(read_only=True)
    taxes = TaxSerializer(many=True)


class NewInvoiceSerializer(OnFolio):
    expected_total = Money(required=False, help_text="At any other total, nothing is issued.")


class CreditSerializer(ReasonSerializer):
    amount = Money(required=False, help_text="Left out, all of it.")


class MailSerializer(Shape):
    to = serializers.EmailField(max_length=254)


class NothingSerializer(Shape):
    pass


class XmlQuery(Shape):
    standard = serializers.ChoiceField(list(STANDARDS_BY_SLUG))


class InvoiceFilters(Filters):
    number = optional_line(30)
    folio = Id(required=False)
    issued_from = Day(required=False, source="issued_on__gte")
    issued_to = Day(required=False, source="issued_on__lte")


class InvoicesView(Billing):
    """Invoices and credit notes. They never change."""

    serializer_class = InvoiceSerializer
    filters = InvoiceFilters

    def get_queryset(self) -> QuerySet[Invoice]:
        return Invoice.objects.without_texts().prefetch_related("taxes")

    def changed_since(self, moment: datetime) -> Q:
        return Q(issued_at__gte=moment)

    @writes(NewInvoiceSerializer, InvoiceSerializer, 201)
    def create(self, request: Request) -> Response:
        """For all that is on the folio and on no invoice yet."""

        def issue(data: dict[str, Any]) -> Invoice:
            with locked_hotel():
                folio, _ = folio_in(data)
                # A program has no form, so the profile is its only way to correct an address.
                buyer = Buyer.in_profile(folio, BillingSettings.current())
                return issue_invoice(folio=folio, buyer=buyer, user=self.user, **data)

        return self.write(NewInvoiceSerializer, issue, 201)

    @writes(CreditSerializer, InvoiceSerializer, 201)
    @action(detail=True, methods=["post"])
    def credit(self, request: Request, pk: int) -> Response:
        """Answers with the credit note. It also takes the right to give refunds."""
        return self.write(
            CreditSerializer,
            lambda data: credit_invoice(invoice=self.get_object(), user=self.user, **data),
            201,
        )

    @writes(MailSerializer, InvoiceSerializer)
    @action(detail=True, methods=["post"])
    def mail(self, request: Request, pk: int) -> Response:
        """Puts its PDF in the outbox."""

        def send(data: dict[str, Any]) -> Invoice:
            invoice: Invoice = self.get_object()
            pdf = invoice_pdf(invoice, self.hotel)
            mail_document(document=Document.of(invoice), about=invoice, file=pdf, user=self.user, **data)
            return invoice

        return self.write(MailSerializer, send)

    @extend_schema(responses={(200, "application/pdf"): bytes})
    @action(detail=True)
    def pdf(self, request: Request, pk: int) -> FileResponse:
        """In Austria and Germany it is a Factur-X file, unless details are lacking."""
        return file_response(invoice_pdf(self.get_object(), self.hotel))

    @writes(NothingSerializer, InvoiceSerializer)
    @action(detail=True, methods=["post"], url_path="e-invoice", url_name="e-invoice")
    def e_invoice(self, request: Request, pk: int) -> Response:
        """Makes its FatturaPA file, once. It also takes over the hotel's details, if it lacks them."""
        return self.write(
            NothingSerializer, lambda _: prepare_e_invoice(invoice=self.get_object(), user=self.user).invoice
        )

    @extend_schema(parameters=[XmlQuery], responses={(200, "application/xml"): bytes})
    @action(detail=True)
    def xml(self, request: Request, pk: int) -> FileResponse:
        """Its e-invoice. A refusal says what is lacking. A FatturaPA is first made by `e-invoice/`."""
        e_invoice = e_invoice_of(self.get_object(), self.hotel)
        return file_response(xml_of(e_invoice, STANDARDS_BY_SLUG[self.query(XmlQuery)["standard"]]))
