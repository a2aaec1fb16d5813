"""The page that sets up a new installation, which opens only by its link."""

from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from resort.desk.forms.first_setup import SetupForms
from resort.workflows.first_setup import setup_token
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.web.page_access import public


@public
def setup_page(request: HttpRequest) -> HttpResponse:
    if Property.objects.exists():
        raise PermissionDenied("The property is set up, so this link no longer works.")
    if not constant_time_compare(request.GET.get("token", ""), setup_token()):
        raise PermissionDenied("Set-up opens only by the link that “resort serve” prints in the terminal.")
    forms = SetupForms(request.POST or None)
    error = ""
    if forms.is_valid():
        try:
            manager = forms.save()
        except Refusal as refusal:
            error = str(refusal)
        else:
            login(request, manager, backend="django.contrib.auth.backends.ModelBackend")
            messages.success(request, "Your property is set up.")
            return redirect("dashboard")
    return render(request, "desk/first_setup.html", {"forms": forms, "error": error})
