"""The e-invoices of a period, and their ZIP."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from billing.invoices.mail import NamedFile
from compliance.e_invoices.e_invoice import e_invoices_of
from compliance.e_invoices.forms import InvoicePeriodForm
from compliance.e_invoices.period_files import period_files
from resort_core.calendar_periods import period_around, period_before
from resort_core.duties import Duty
from resort_core.staff.roles import Right
from resort_core.web.downloads import saved_as
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of


@needs(Right.SEE_FOLIOS, Duty.FATTURAPA, Duty.FACTUR_X)
def e_invoice_list(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    first, last = period_around(today)
    period = InvoicePeriodForm(request.GET if "first" in request.GET else {"first": first, "last": last})
    found = []
    if period.is_valid():
        found = e_invoices_of(period.invoices().defer("content").order_by("-id"), request.hotel)
    wanting = [each for each in found if each.main_state.is_wanting]
    is_narrowed = request.GET.get("show") == "lacking"
    context = {
        "tab": "e_invoices",
        "period": period,
        "last_month": period_before(today),
        "count": len(found),
        "wanting": len(wanting),
        "to_make": sum(each.main_state.can_be_made for each in found),
        "is_narrowed": is_narrowed,
        "page": page_of(wanting if is_narrowed else found, request),
    }
    return render(request, "compliance/e_invoices/list.html", context)


@needs(Right.TAKE_PAYMENTS, Duty.FATTURAPA, Duty.FACTUR_X)
@require_POST
def e_invoice_zip(request: StaffRequest) -> HttpResponseBase:
    period = InvoicePeriodForm(request.POST)
    if not period.is_valid():
        for errors in period.errors.values():
            messages.error(request, str(errors[0]))
        return redirect("e_invoices")
    found = period_files(hotel=request.hotel, user=request.user, **period.cleaned_data)
    name = "invoices-{first}-{last}.zip".format(**period.cleaned_data)
    return StreamingHttpResponse(
        _zipped(found.files()), content_type="application/zip", headers=saved_as(name)
    )


class _Pipe(BytesIO):
    """What is read from it is gone. `ZipFile` does not go back in a file that cannot tell its place."""

    def tell(self) -> int:
        raise OSError

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def _zipped(files: Iterable[NamedFile]) -> Iterator[bytes]:
    """File by file, so that the download begins at once and no proxy gives up waiting."""
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.data)
            yield pipe.drain()
    yield pipe.drain()
