"""A reservation's booker, company, agent, commission and notes."""

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reservations.forms.reservation import CommissionForm, DetailsForm, SaleForm
from reservations.models import Reservation
from resort.workflows.reservation_details import change_details_and_bill
from resort_core.consequence_warnings import Question
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form


@needs(Right.CHANGE_RESERVATIONS)
def details_page(request: StaffRequest, pk: int) -> HttpResponse:
    reservation = get_object_or_404(Reservation, pk=pk)
    data = request.POST or None
    initial = model_to_dict(reservation, ["guest", "company", "agent", "segment", "channel", "notes"])
    initial["name"] = str(reservation.guest or "")
    form = DetailsForm(data, hotel=request.hotel, initial=initial)
    form.fields["name"].required = reservation.guest is not None
    sale = SaleForm(data, initial={"seen": reservation.version})
    commission = CommissionForm(data, initial={"commission": reservation.commission})
    question = None
    if form.is_valid() and sale.is_valid() and commission.is_valid():
        guest = form.chosen_guest() if form.cleaned_data["name"] else None
        try:
            change_details_and_bill(
                reservation=reservation,
                guest=guest,
                user=request.user,
                accepted=request.POST.get("accepted", ""),
                seen=sale.cleaned_data["seen"],
                **form.details(),
                **commission.cleaned_data,
            )
        except Stale as stale:
            return reload_stale_form(request, stale, form.cleaned_data["notes"])
        except Question as asked:
            question = asked
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return redirect("reservation", pk)
    context = {"reservation": reservation, "form": form, "sale": sale, "commission": commission}
    return render(request, "desk/reservation/details_form.html", context | {"question": question})
