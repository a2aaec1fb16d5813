"""A guest cancels some or all rooms, and sees first what that leaves to pay or to refund."""

from collections.abc import Collection

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from online.booking_summary import BookingSummary
from reservations.models import Stay
from reservations.sales.new_reservation import PriceChanged
from resort.site.pages import GuestRequest, guest_page, render_page, site_url
from resort.site.result_messages import back_to_booking
from resort.site.views.my_booking import confirmed_or_404, not_online
from resort.workflows import online_cancellation
from resort_core.forms.fields import shown_amount
from resort_core.refusals import Refusal


@guest_page(needs_open=False)
def cancel_page(request: GuestRequest, token: str) -> HttpResponse:
    summary = confirmed_or_404(request, token)
    sent = _ticked(request.POST, [room.stay for room in summary.rooms])
    if sent and all(stay.status == Stay.Status.CANCELLED for stay in sent):
        return back_to_booking(summary.booking, "done", "cancelled")
    fees = online_cancellation.cancellable(summary)
    if not fees:
        return not_online(request, token) if summary.expected else redirect(site_url("site_booking", token))

    problem = ""
    if request.method == "POST":
        ticked = _ticked(request.POST, fees)
        problem = _confirm(request, summary, ticked)
        if not problem:
            return back_to_booking(summary.booking, "done", "cancelled")
    else:
        ticked = _ticked(request.GET, fees) if "shown" in request.GET else list(fees)
    context = {
        "booking": summary.booking,
        "rooms": [
            (room, fees[room.stay], room.stay in ticked) for room in summary.rooms if room.stay in fees
        ],
        "shown": _shown(ticked),
        "figures": summary.figures_after_cancelling({stay: fees[stay] for stay in ticked}),
        "problem": problem,
    }
    return render_page(request, "cancel", context)


def _confirm(request: GuestRequest, summary: BookingSummary, ticked: list[Stay]) -> str:
    """Cancels the rooms, or says what the guest has to check first."""
    if ticked and request.POST.get("shown") not in (None, _shown(ticked)):
        return _("Nothing is cancelled yet. Please check the figures for these rooms, and confirm again.")
    fees = {stay.pk: shown_amount(request.POST[f"room{stay.pk}"]) for stay in ticked}
    try:
        online_cancellation.cancel_rooms(booking=summary.booking, expected_fees=fees)
    except PriceChanged:
        return _("The fee has changed. Nothing is cancelled yet. Please check it, and confirm again.")
    except Refusal:
        return _("Tick the rooms that you want to cancel.")
    return ""


def _ticked(data: QueryDict, stays: Collection[Stay]) -> list[Stay]:
    return [stay for stay in stays if f"room{stay.pk}" in data]


def _shown(stays: list[Stay]) -> str:
    """Names the rooms that the figures on the page are for."""
    return ",".join(str(stay.pk) for stay in stays)
