"""The site's one cookie. A visitor who goes back and chooses again must not compete with their own hold."""

from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse

from online.guest_links import booking_with
from online.models import Booking
from resort.site.pages import GuestRequest
from resort.workflows.online_holds import held_stays
from resort_core.text import printable

_COOKIE = "resort_hold"


def own_hold(request: GuestRequest) -> Booking | None:
    token = printable(request.COOKIES.get(_COOKIE, ""))
    booking = booking_with(token, request.hotel) if token else None
    return booking if held_stays(booking) else None


def remember_hold(response: HttpResponse, booking: Booking) -> HttpResponse:
    response.set_cookie(
        _COOKIE,
        booking.token,
        max_age=2 * 3600,
        path=reverse("site_home"),
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def forget_hold(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(_COOKIE, path=reverse("site_home"))
    return response
