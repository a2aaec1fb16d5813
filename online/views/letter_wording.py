"""The wording of the letters to guests, in each language."""

from django import forms
from django.contrib import messages
from django.forms import modelform_factory
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from online.formats import LANGUAGES
from online.letters.wording import LETTERS, PLACEHOLDERS, save_wording, standard_wording, wording_of
from online.models import LetterWording
from resort_core.access import StaffRequest, needs
from resort_core.forms.base import show_refusal
from resort_core.refusals import Refusal
from resort_core.roles import Right

WordingForm = modelform_factory(
    LetterWording, fields=["subject", "body"], widgets={"body": forms.Textarea({"rows": 18})}
)


@needs(Right.MANAGE_PROPERTY)
def letter_list(request: StaffRequest) -> HttpResponse:
    edited = set(LetterWording.objects.values_list("kind", "language"))
    rows = []
    for kind, letter in LETTERS.items():
        languages = [(code, name, (kind, code) in edited) for code, name in LANGUAGES.items()]
        rows.append((kind, letter.title, languages))
    return render(request, "desk/setup/letters.html", {"rows": rows})


@needs(Right.MANAGE_PROPERTY)
def wording_page(request: StaffRequest, kind: str, language: str) -> HttpResponse:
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
