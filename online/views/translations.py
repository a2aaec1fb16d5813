"""The hotel's own texts in the guests' languages."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from online.translations import TRANSLATIONS, own_texts, save_translations
from reservations.catalogue import catalogue_of
from resort_core import audit
from resort_core.guest_formats import LANGUAGES
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in


@needs(Right.MANAGE_PROPERTY)
def translations_page(request: StaffRequest) -> HttpResponse:
    language = request.GET["show"] if request.GET.get("show") in LANGUAGES else "de"
    catalogue = catalogue_of(request.hotel)
    texts = own_texts(request.hotel)
    if request.method == "POST":
        typed = {text: request.POST[key] for key, text in texts.items() if key in request.POST}
        try:
            save_translations(language=language, texts=typed, user=request.user, seen=seen_in(request))
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "The translations are saved.")
            return redirect(request.get_full_path())
    rows = [
        (key, text, request.POST.get(key, catalogue.translated(text, language)))
        for key, text in texts.items()
    ]
    context = {"tabs": LANGUAGES, "tab": language, "rows": rows, "version": audit.version(TRANSLATIONS)}
    return render(request, "online/translations.html", context)
