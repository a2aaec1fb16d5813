"""Setting up the booking site: its looks, its texts and its mail."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.forms import modelform_factory
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from online import setup
from online.formats import LANGUAGES
from online.letters.wording import LETTERS, PLACEHOLDERS, save_wording, standard_wording, wording_of
from online.models import LetterWording, Picture, SiteSettings
from online.payment_options import can_be_paid, takes_cards
from online.room_search import public_plans
from reservations.catalogue import catalogue_of
from reservations.setup import photos
from reservations.setup.views import settings_page
from resort_core import audit
from resort_core.access import MAX_FORM_BYTES, StaffRequest, needs
from resort_core.forms.base import field_for, show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.request_values import seen_in, start_again
from resort_core.roles import Right

_FIELDS = "is_open colour welcome hold_minutes max_rooms max_nights unchecked_percent note_days terms privacy"
SiteForm = modelform_factory(
    SiteSettings,
    fields=_FIELDS.split(),
    formfield_callback=field_for,
    widgets={"colour": forms.TextInput({"type": "color"})},
)
WordingForm = modelform_factory(
    LetterWording, fields=["subject", "body"], widgets={"body": forms.Textarea({"rows": 18})}
)


@needs(Right.MANAGE_PROPERTY)
def site_page(request: StaffRequest) -> HttpResponse:
    pictures = dict(Picture.objects.values_list("role", "id"))
    context = {
        "address": request.build_absolute_uri(settings.RESORT_URL + reverse("site_home")),
        "plans": [(plan, can_be_paid(plan)) for plan in public_plans(catalogue_of(request.hotel))],
        "takes_cards": takes_cards(),
        "sends_mail": settings.SENDS_MAIL,
        "pictures": [(role, pictures.get(role)) for role in Picture.Role],
        "photo_limit": photos.MAX_BYTES,
    }
    form = SiteForm(request.POST or None, instance=SiteSettings.current())
    return settings_page(request, form, "desk/setup/site.html", context)


@needs(Right.MANAGE_PROPERTY, max_bytes=photos.MAX_BYTES + MAX_FORM_BYTES // 2)
@require_POST
def change_picture(request: StaffRequest, role: str) -> HttpResponse:
    if role not in Picture.Role.values:
        raise Http404
    file = next(iter(request.FILES.getlist("picture")), None)
    try:
        if file or "delete" in request.POST:
            setup.set_picture(role=role, file=None if "delete" in request.POST else file, user=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("site_settings")


@needs(Right.MANAGE_PROPERTY)
def translations_page(request: StaffRequest) -> HttpResponse:
    language = request.GET["show"] if request.GET.get("show") in LANGUAGES else "de"
    catalogue = catalogue_of(request.hotel)
    texts = setup.own_texts(request.hotel)
    if request.method == "POST":
        typed = {text: request.POST[key] for key, text in texts.items() if key in request.POST}
        try:
            setup.save_translations(language=language, texts=typed, user=request.user, seen=seen_in(request))
        except Stale as stale:
            return start_again(request, stale)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "The translations are saved.")
            return redirect(request.get_full_path())
    rows = [
        (key, text, request.POST.get(key, catalogue.translated(text, language)))
        for key, text in texts.items()
    ]
    context = {"tabs": LANGUAGES, "tab": language, "rows": rows, "version": audit.version(setup.TRANSLATIONS)}
    return render(request, "desk/setup/translations.html", context)


@needs(Right.MANAGE_PROPERTY)
def letter_list(request: StaffRequest) -> HttpResponse:
    edited = set(LetterWording.objects.values_list("kind", "language"))
    rows = [
        (kind, letter.title, [(code, name, (kind, code) in edited) for code, name in LANGUAGES.items()])
        for kind, letter in LETTERS.items()
    ]
    return render(request, "desk/setup/letters.html", {"rows": rows})


@needs(Right.MANAGE_PROPERTY)
def letter_page(request: StaffRequest, kind: str, language: str) -> HttpResponse:
    if kind not in LETTERS or language not in LANGUAGES:
        raise Http404
    data = vars(standard_wording(kind, language)) if "reset" in request.POST else request.POST or None
    form = WordingForm(data, instance=wording_of(kind, language))
    if form.is_valid():
        try:
            save_wording(kind=kind, language=language, user=request.user, **form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, "The wording is saved.")
            return redirect("letters")
    context = {
        "title": f"{LETTERS[kind].title}, {LANGUAGES[language]}",
        "form": form,
        "placeholders": PLACEHOLDERS,
    }
    return render(request, "desk/setup/letter.html", context)
