"""The list of portals' bookings, and one booking with its revisions and the ways to finish it."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort.desk.portal_bookings.forms import LinkForm, RoomTypesForm
from resort.desk.portal_bookings.revision_entries import RevisionEntries
from resort.workflows.portal_bookings.decisions import dismiss_booking, link_booking, mark_seen, try_again
from resort.workflows.portal_bookings.links import reservations_of
from resort_channels.bookings.stored_revisions import standing_of
from resort_channels.models import Channel, PortalBooking, PortalRemark
from resort_core.consequence_warnings import Question
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, ids_in, page_of, text_in
from resort_core.web.stale_forms import seen_in


@needs(Right.SEE_RESERVATIONS)
def booking_list(request: StaffRequest) -> HttpResponse:
    """What needs a look comes first, and then the latest."""
    unseen = Prefetch("remarks", PortalRemark.objects.filter(is_seen=False), "unseen")
    bookings = PortalBooking.objects.select_related("reservation__guest").prefetch_related(unseen)
    channels = list(Channel.objects.all())
    channel = next((each for each in channels if each.pk == id_in(request, "channel")), None)
    if channel:
        bookings = bookings.filter(channel=channel)
    if term := text_in(request, "q"):
        by_reservation = Q(reservation__reference__iexact=term) | Q(reservation__guest__name__icontains=term)
        bookings = bookings.filter(Q(code__icontains=term) | Q(guest_name__icontains=term) | by_reservation)
    page = page_of(bookings.order_by("-needs_look", "-received_at", "-id"), request)
    context = {"page": page, "channels": channels, "channel": channel, "term": term}
    return render(request, "desk/portal_bookings/list.html", context)


@needs(Right.SEE_RESERVATIONS)
def booking_page(request: StaffRequest, pk: int) -> HttpResponse:
    booking = get_object_or_404(PortalBooking.objects.select_related("channel"), pk=pk)
    rows = list(booking.revisions.all())
    revision = standing_of(rows).revision
    action = request.POST.get("action")
    link_form = LinkForm(request.POST if action == "link" else None)
    chosen = request.POST if action == "book" else None
    types_form = RoomTypesForm(chosen, booking=booking, revision=revision, hotel=request.hotel)
    question = None
    if request.method == "POST":
        if not request.user.may(Right.CHANGE_RESERVATIONS):
            raise PermissionDenied
        try:
            if _act(request, booking, link_form, types_form):
                return redirect(booking)
        except Question as asked:
            question = asked
        except Refusal as refusal:
            if not refusal.field:
                messages.error(request, str(refusal))
                return redirect(booking)
            show_refusal(link_form, refusal)
        booking.refresh_from_db()
    remarks = list(booking.remarks.all())
    context = {
        "booking": booking,
        "revision": revision,
        "reservations": reservations_of(booking),
        "entries": RevisionEntries(booking, request.hotel).newest_first(rows),
        "seen": max(row.pk for row in rows),
        "unseen": [remark for remark in remarks if not remark.is_seen],
        "earlier_remarks": [remark for remark in remarks if remark.is_seen],
        "link_form": link_form,
        "types_form": types_form,
        "question": question,
    }
    return render(request, "desk/portal_bookings/booking.html", context)


def _act(
    request: StaffRequest, booking: PortalBooking, link_form: forms.Form, types_form: RoomTypesForm
) -> bool:
    """False if a form has to be mended."""
    user = request.user
    seen = seen_in(request)
    action = request.POST.get("action")
    if action == "seen":
        mark_seen(booking=booking, up_to=max(ids_in(request.POST.getlist("up_to")), default=0))
    elif action == "dismiss":
        dismiss_booking(booking=booking, user=user, seen=seen)
        messages.success(request, "Dismissed. It stays in the list.")
    elif link_form.is_valid():
        reference = link_form.cleaned_data["reference"]
        accepted = request.POST.get("accepted", "")
        link_booking(booking=booking, reference=reference, user=user, seen=seen, accepted=accepted)
        messages.success(request, f"{booking.reservation} stands for this booking.")
    elif action == "retry" or types_form.is_valid():
        types = types_form.types() if types_form.is_bound else {}
        try_again(booking=booking, user=user, seen=seen, types=types)
        if booking.is_open:
            messages.error(request, "It still cannot be booked.")
        else:
            messages.success(request, f"Booked as {booking.reservation}." if booking.reservation else "Done.")
    else:
        return False
    return True
