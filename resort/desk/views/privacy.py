"""Exporting and erasing a guest's data."""

from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from reservations.guest_matching import likely_duplicates
from reservations.models import Guest
from resort.workflows.privacy import Erasure, erase_guest, export_guest
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.HANDLE_PRIVACY)
@require_POST
def export_page(request: StaffRequest, pk: int) -> FileResponse:
    archive = export_guest(guest=get_object_or_404(Guest, pk=pk), user=request.user)
    return FileResponse(BytesIO(archive), as_attachment=True, filename=f"guest-{pk}.zip")


@needs(Right.HANDLE_PRIVACY)
def erase_page(request: StaffRequest, pk: int) -> HttpResponse:
    guest = get_object_or_404(Guest, pk=pk)
    erasure = Erasure(guest)
    if "sure" in request.POST:
        offered = {str(inquiry.pk) for inquiry in erasure.mentions.namesakes_inquiries}
        ticked = offered.intersection(request.POST.getlist("also_theirs"))
        try:
            erase_guest(guest=guest, user=request.user, also_theirs=map(int, ticked))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("erase_guest", pk)
        messages.success(request, "The guest's data is erased.")
        return redirect("guests")
    duplicates = likely_duplicates(guest, request.hotel.country).count()
    context = {"guest": guest, "erasure": erasure, "duplicates": duplicates}
    return render(request, "desk/erase_guest.html", context)
