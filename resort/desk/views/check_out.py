"""The check-out page: the final bill, and settling it in one step."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from billing.folios import folios_of
from billing.forms.base import company_choices, company_with, partners_of
from billing.forms.payments import METHODS
from billing.models import BillingSettings, Folio
from reservations import stay_lists
from reservations.forms.fields import hidden_number
from reservations.models import Stay
from reservations.sales.check_in_out import leaving_day
from resort.workflows.check_out import FinalFolio, Settlement, check_out, preview_check_out
from resort_core.access import StaffRequest, needs
from resort_core.forms.base import LineField, shown_amount
from resort_core.refusals import Refusal, Stale
from resort_core.request_values import tell_stale, way_back
from resort_core.roles import Right


class CheckOutForm(forms.Form):
    seen = hidden_number()
    waive = LineField(label="To waive this, say why", max_length=200, required=False)
    left_on_time = forms.BooleanField(label="They did leave then", required=False)
    invoice = forms.BooleanField(label="Issue the invoices now", required=False)
    override = LineField(label="To let them leave without paying, say why", max_length=200, required=False)

    def ask_about(self, final: FinalFolio, request: StaffRequest) -> None:
        folio = final.folio
        choices: list[Any] = [("", "Choose" if final.must_be_settled else "Not now"), *METHODS]
        if not folio.company_id and (companies := company_choices(request.hotel, *partners_of(folio))):
            choices.append(("To the account of", companies))
        self.fields[f"by_{folio.pk}"] = forms.ChoiceField(label="Settle by", choices=choices, required=False)

    def settlements(self) -> dict[int, Settlement]:
        """With the balance that the page showed beside each choice."""
        chosen = {
            int(name[3:]): by for name, by in self.cleaned_data.items() if name.startswith("by_") and by
        }
        return {
            pk: Settlement(
                shown_amount(self.data.get(f"balance_{pk}")), company_with(by) if by.isdecimal() else by
            )
            for pk, by in chosen.items()
        }


@needs(Right.CHANGE_RESERVATIONS)
def check_out_page(request: StaffRequest, pk: int) -> HttpResponse:
    stay = get_object_or_404(stay_lists.listed_stays(), pk=pk)
    back = way_back(request, reverse("reservation", args=[stay.reservation_id]))
    can_invoice = bool(BillingSettings.current().legal_name)
    unused = (stay.departure - leaving_day(stay, request.hotel)).days
    data = request.POST if "shown" in request.POST else None
    form = CheckOutForm(data, initial={"seen": stay.reservation.version, "invoice": can_invoice})
    try:
        bill = preview_check_out(stay, waive=request.POST.get("waive", "").strip() and "Waived")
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
            messages.success(
                request, f"{stay.title} is checked out{f', room {stay.room}' if stay.room else ''}."
            )
            if len(invoices) > 1:
                return redirect("bill", stay.reservation_id)
            return redirect(invoices[0] if invoices else back)
    context = {
        "stay": stay,
        "bill": bill,
        "form": form,
        "folios": [
            (final, form[f"by_{final.folio.pk}"] if final in owing else None) for final in bill.folios
        ],
        "unused": unused,
        "overstayed": max((request.hotel.business_date - stay.departure).days, 0),
        "masters": _open_masters(stay),
        "many_rooms": stay.reservation.stays.count() > 1,
        "can_invoice": can_invoice
        and any(final.is_closing and final.folio.uninvoiced > 0 for final in bill.folios),
        "may_let_owe": request.user.may(Right.OVERRIDE_RULES)
        and any(final.must_be_settled for final in owing),
        "back": back,
    }
    return render(request, "desk/check_out.html", context)


def _open_masters(stay: Stay) -> list[Folio]:
    """The group's, if this is its last room in the house."""
    block = stay.reservation.block
    others = Stay.objects.filter(status=Stay.Status.IN_HOUSE, reservation__block=block).exclude(pk=stay.pk)
    return (
        [folio for folio in folios_of(block) if folio.balance or folio.parts]
        if block and not others.exists()
        else []
    )
