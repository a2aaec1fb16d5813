"""The manager's page for how long identity documents are kept."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from reservations.models import IdentityDocument
from resort.workflows.occupants.document_retention import DAYS_OF_GRACE, default_days, set_retention
from resort_core.consequence_warnings import Question
from resort_core.models import Property
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


class RetentionForm(forms.ModelForm[Property]):
    class Meta:
        model = Property
        fields = ["document_days"]
        labels = {"document_days": "Days to keep them after the departure"}


@needs(Right.MANAGE_PROPERTY)
def retention_page(request: StaffRequest) -> HttpResponse:
    if default_days(request.hotel) is None:
        raise Http404
    form = RetentionForm(request.POST or None, instance=Property.current())
    question = None
    if form.is_valid():
        try:
            set_retention(
                days=form.cleaned_data["document_days"],
                user=request.user,
                accepted=request.POST.get("accepted", ""),
            )
        except Question as asked:
            question = asked
        else:
            messages.success(request, "The retention period is saved.")
            return redirect("document_retention")
    context = {
        "form": form,
        "question": question,
        "default_days": default_days(request.hotel),
        "days_of_grace": DAYS_OF_GRACE,
        "stored": IdentityDocument.objects.count(),
        "older": IdentityDocument.objects.filter(predates_retention=True).count(),
    }
    return render(request, "desk/occupants/retention.html", context)
