from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from billing.forms.base import FolioForm
from resort.core.access import StaffRequest
from resort.core.errors import Refusal, Stale
from resort.core.forms import show_refusal
from resort.core.once import once, tell_outcome


def act(request: StaffRequest, form: FolioForm, back: str) -> HttpResponse:
    """Shows the form, or does what it says, once however often it is sent."""
    if form.is_valid():
        try:
            told, place = once(form, form.perform) or (None, None)
        except Stale as stale:
            messages.error(request, str(stale))
            return redirect(back)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            tell_outcome(request, told)
            return redirect(place or back)
    if not form.is_bound:
        form.visible_fields()[0].field.widget.attrs["autofocus"] = True
    return render(request, "billing/action.html", {"form": form, "folio": form.folio, "back": back})


def sent(request: StaffRequest) -> QueryDict | None:
    return request.POST if "key" in request.POST else None
