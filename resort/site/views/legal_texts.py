"""The hotel's terms and its privacy notice."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from online.translations import own_text
from resort.site.pages import GuestRequest, guest_page, render_message


@guest_page(needs_open=False)
def legal_page(request: GuestRequest, name: str) -> HttpResponse:
    titles = {"terms": _("Terms and conditions"), "privacy": _("Privacy notice")}
    text = getattr(request.setup, name) if name in titles else ""
    if not text:
        raise Http404
    return render_message(request, titles[name], own_text(text, request.hotel), is_long=True)
