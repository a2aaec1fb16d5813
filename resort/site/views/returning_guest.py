"""The page on which a returning guest proves their address. Only a POST does, as mail scanners open links."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from online.booking_summary import BookingSummary
from online.returning_guests import is_proven, join_by_proof
from resort.site.pages import GuestRequest, booking_or_404, guest_page, render_page


@guest_page(needs_open=False)
def returning_page(request: GuestRequest, token: str, proof: str) -> HttpResponse:
    booking = booking_or_404(request, token)
    if not is_proven(booking, proof):
        raise Http404
    if request.method == "POST":
        join_by_proof(booking=booking, proof=proof)
        return redirect(request.path)
    return render_page(
        request, "returning", {"booking": booking, "summary": BookingSummary(booking, request.hotel)}
    )
