"""Telling staff of the deposit invoices and credit notes that their action has brought about."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse

from billing.models import Invoice
from resort_core.duties import Duty
from resort_core.web.page_access import StaffRequest

_Arguments = ParamSpec("_Arguments")
_View = Callable[Concatenate[StaffRequest, _Arguments], HttpResponse]
_MOST_NAMED = 5


def tells_of_advances(view: _View[_Arguments]) -> _View[_Arguments]:
    """For a page that takes, moves or gives back money."""

    @wraps(view)
    def telling(
        request: StaffRequest, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> HttpResponse:
        if request.method != "POST" or not request.hotel.has(Duty.ADVANCES):
            return view(request, *args, **kwargs)
        last = Invoice.objects.aggregate(last=Max("pk", default=0))["last"]
        response = view(request, *args, **kwargs)
        issued = list(Invoice.objects.without_texts().filter(pk__gt=last, is_advance=True, user=request.user))
        if issued:
            names = ", ".join(map(str, issued[:_MOST_NAMED]))
            more = f" and {len(issued) - _MOST_NAMED:,} more" if len(issued) > _MOST_NAMED else ""
            messages.info(request, f"Issued because of the tax on deposits: {names}{more}.")
        return response

    return telling
