"""The check-out page: the final bill, and settling it in one step."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from billing.advances.notices import tells_of_advances
from billing.folios import partners_of
from billing.forms.base import company_choices, company_with
from billing.forms.payments import METHODS, till_receipt_field
from billing.invoices.recipient import Buyer
from billing.invoices.recipient_details import lacking_for_e_invoice
from billing.models import BillingSettings, Invoice
from billing.till_receipts import has_till
from reservations import stay_lists
from reservations.forms.fields import hidden_number
from reservations.sales.check_in_out import leaving_day
from resort.workflows.check_out import (
    FinalFolio,
    Settlement,
    check_out,
    open_master_folios,
    preview_check_out,
)
from resort_core.forms.fields import LineField, shown_amount
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import return_address
from resort_core.web.stale_forms import tell_stale


class CheckOutForm(forms.Form):
    seen = hidden_number()
    waive = LineField(label="To waive this, say why", max_length=200, required=False)
    left_on_time = forms.BooleanField(label="They did leave then", required=False)
    invoice = forms.BooleanField(label="Issue the invoices now", required=False)
    override = LineField(label="To let them leave without paying, say why", max_length=200, required=False)

    def ask_about(self, final: FinalFolio, request: StaffRequest) -> None:
        folio = final.folio
        choices: list[Any] = [("", "Choose" if final.must_be_settled else "Not now"), *METHODS]
        companies = [] if folio.company_id else company_choices(request.hotel, *partners_of(folio))
        if companies:
            choices.append(("To the account of", companies))
        self.fields[f"by_{folio.pk}"] = forms.ChoiceField(label="Settle by", choices=choices, required=False)
        if has_till(request.hotel):
            self.fields[f"till_{folio.pk}"] = till_receipt_field()

    def fields_for(self, final: FinalFolio) -> list[forms.BoundField | None]:
        """How it is settled, and the till's receipt. None for what is not asked."""
        names = (f"by_{final.folio.pk}", f"till_{final.folio.pk}")
        return [self[name] if name in self.fields else None for name in names]

    def settlements(self) -> dict[int, Settlement]:
        """With the balance that the page showed beside each choice."""
        settlements = {}
        for name, chosen in self.cleaned_data.items():
            if name.startswith("by_") and chosen:
                folio_id = int(name.removeprefix("by_"))
                balance = shown_amount(self.data.get(f"balance_{folio_id}"))
                # A company is chosen by its id, and a method of payment by its name.
                by = company_with(chosen) if chosen.isdecimal() else chosen
                settlements[folio_id] = Settlement(balance, by, self.cleaned_data.get(f"till_{folio_id}", ""))
        return settlements


@needs(Right.CHANGE_RESERVATIONS)
@tells_of_advances
def check_out_page(request: StaffRequest, pk: int) -> HttpResponse:
    stay = get_object_or_404(stay_lists.listed_stays(), pk=pk)
    back = return_address(request, reverse("reservation", args=[stay.reservation_id]))
    can_invoice = bool(BillingSettings.current().legal_name)
    unused = (stay.departure - leaving_day(stay, request.hotel)).days
    data = request.POST if "shown" in request.POST else None
    form = CheckOutForm(data, initial={"seen": stay.reservation.version, "invoice": can_invoice})
    # The preview comes before the form is checked, so it does not take the typed reason.
    waive = "Waived" if request.POST.get("waive", "").strip() else ""
    try:
        bill = preview_check_out(stay, waive=waive)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    owing = [final for final in bill.folios if final.folio.balance > 0]
    for final in owing:
        form.ask_about(final, request)
    if form.is_valid() and "confirmed" in request.POST:
        asked = {
            name: form.cleaned_data[name] for name in ("seen", "waive", "invoice", "override", "left_on_time")
        }
        try:
            invoices = check_out(stay=stay, user=request.user, settle=form.settlements(), **asked)
        except Stale as stale:
            tell_stale(request, stale)
            return redirect(back)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            stay = stay_lists.listed_stays().get(pk=pk)
        else:
            room = f", room {stay.room}" if stay.room else ""
            messages.success(request, f"{stay.title} is checked out{room}.")
            _tell_what_is_lacking(request, invoices)
            if len(invoices) > 1:
                return redirect("bill", stay.reservation_id)
            return redirect(invoices[0] if invoices else back)
    has_uninvoiced = any(final.is_closing and final.folio.uninvoiced > 0 for final in bill.folios)
    must_be_settled = any(final.must_be_settled for final in owing)
    context = {
        "stay": stay,
        "bill": bill,
        "form": form,
        "folios": [(final, *form.fields_for(final)) for final in bill.folios],
        "unused": unused,
        "overstayed": max((request.hotel.business_date - stay.departure).days, 0),
        "masters": open_master_folios(stay),
        "many_rooms": stay.reservation.stays.count() > 1,
        "can_invoice": can_invoice and has_uninvoiced,
        "may_let_owe": must_be_settled and request.user.may(Right.OVERRIDE_RULES),
        "back": back,
        "here": reverse("check_out", args=[pk], query={"next": back}),
    }
    return render(request, "desk/check_out.html", context)


def _tell_what_is_lacking(request: StaffRequest, invoices: list[Invoice]) -> None:
    """Also of a company that was chosen only as the bill was settled."""
    for invoice in invoices:
        if lacking := lacking_for_e_invoice(Buyer.on_invoice(invoice).party(), request.hotel):
            messages.warning(request, f"The e-invoice for {invoice.number} needs the recipient's {lacking}.")
