"""Addresses that name no page: /book/ itself, and whatever is not known."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation.trans_real import parse_accept_lang_header

from resort.site.pages import GuestRequest, guest_page
from resort_core import guest_formats
from resort_core.web.page_access import public


@public
def home(request: HttpRequest) -> HttpResponse:
    """Leads to the search, in the first of the browser's languages that the site speaks."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    spoken = [code[:2] for code, _quality in accepted]
    language = next((code for code in spoken if code in guest_formats.LANGUAGES), "en")
    return redirect(reverse("site_search", args=[language], query=request.GET))


@guest_page(needs_open=False)
def nowhere(request: GuestRequest, rest: str) -> HttpResponse:
    raise Http404
