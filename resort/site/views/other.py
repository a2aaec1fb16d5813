"""The request for an offer, legal texts, pictures and the theme."""

from functools import lru_cache
from io import BytesIO
from typing import Any
from uuid import uuid5

from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from inquiries.actions import record_inquiry
from online import formats, visitor_limits
from online.booking_summary import party_in_words
from online.models import Picture, SiteSettings
from reservations.models import Photo
from reservations.setup.photos import as_jpeg
from resort.site.colours import theme_of
from resort.site.forms.guest import RequestForm
from resort.site.forms.search import SearchForm
from resort.site.pages import GuestRequest, address, guest_page, say, show
from resort.workflows.online_booking import CHANNEL
from resort_core.access import public

_SIDES = {"s": 720, "l": 1600}
_RECEIPT = "resort.request"
_FOR_GOOD = "public, max-age=31536000, immutable"


@public
def home(request: HttpRequest) -> HttpResponse:
    spoken = (
        code[:2] for code, _quality in parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    )
    language = next((code for code in spoken if code in formats.LANGUAGES), "en")
    return redirect(reverse("site_search", args=[language], query=request.GET))


@guest_page(needs_open=False)
def nowhere(request: GuestRequest, rest: str) -> HttpResponse:
    raise Http404


@guest_page()
def request_page(request: GuestRequest) -> HttpResponse:
    if _is_receipt(request.GET.get("sent", "")):
        return say(request, _("Thank you for your request"), _("We will answer by e-mail as soon as we can."))
    form = RequestForm(request.POST or None, initial=_from_search(request))
    if not form.is_valid():
        return show(request, "request", {"form": form})
    visitor_limits.count(visitor_limits.REQUESTS, request.visitor)
    data = form.cleaned_data
    # A double click is one request. What was changed after going back is another, so that it is not lost.
    key = uuid5(data["key"], repr(data))
    record_inquiry(
        guest=data["name"],
        children_ages=data["ages"],
        language=formats.language(),
        source=CHANNEL,
        form_key=key,
        **{
            name: data[name]
            for name in ("email", "phone", "arrival", "departure", "adults", "country", "message")
        },
    )
    return redirect(address("site_request", query={"sent": Signer(salt=_RECEIPT).sign(key.hex)}))


def _is_receipt(text: str) -> bool:
    try:
        Signer(salt=_RECEIPT).unsign(text)
    except BadSignature:
        return False
    return True


def _from_search(request: GuestRequest) -> dict[str, Any]:
    form = SearchForm(request.GET, hotel=request.hotel, site=request.setup)
    form.is_valid()
    parties = form.parties
    rooms = (
        f"{_('Room %(number)s') % {'number': n}}: {party_in_words(*party)}"
        for n, party in enumerate(parties, start=1)
    )
    return {name: request.GET.get(name) for name in ("arrival", "departure")} | {
        "adults": sum(party.adults for party in parties),
        "ages": ", ".join(str(age) for party in parties for age in party.child_ages),
        "message": "\n".join(rooms) if len(parties) > 1 else "",
    }


@guest_page(needs_open=False)
def legal_page(request: GuestRequest, name: str) -> HttpResponse:
    titles = {"terms": _("Terms and conditions"), "privacy": _("Privacy notice")}
    if name not in titles or not (text := getattr(request.setup, name)):
        raise Http404
    return say(request, titles[name], formats.own_text(text, request.hotel), is_long=True)


@public
def theme(request: HttpRequest) -> HttpResponse:
    """The page names the colour in this address, so a new colour is a new file."""
    return HttpResponse(
        theme_of(SiteSettings.current().colour),
        content_type="text/css",
        headers={"Cache-Control": "public, max-age=3600"},
    )


@public
def picture(request: HttpRequest, pk: int, size: str, of_room: bool) -> HttpResponse:
    if size not in _SIDES:
        raise Http404
    jpeg = bytes(get_object_or_404(Photo, pk=pk).jpeg if of_room else get_object_or_404(Picture, pk=pk).jpeg)
    return HttpResponse(
        jpeg if size == "l" else _small(jpeg), content_type="image/jpeg", headers={"Cache-Control": _FOR_GOOD}
    )


@lru_cache(maxsize=40)
def _small(jpeg: bytes) -> bytes:
    return as_jpeg(BytesIO(jpeg), _SIDES["s"])
