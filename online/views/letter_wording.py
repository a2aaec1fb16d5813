"""The wording of the letters to guests, in each language."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from online.letters.kinds import LetterKind
from online.letters.wording import (
    MAX_BODY,
    MAX_SUBJECT,
    PLACEHOLDERS,
    edited_letters,
    save_wording,
    standard_wording,
    wording_of,
)
from resort_core.forms.fields import show_refusal
from resort_core.guest_formats import LANGUAGES
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


class WordingForm(forms.Form):
    subject = forms.CharField(max_length=MAX_SUBJECT)
    body = forms.CharField(max_length=MAX_BODY, widget=forms.Textarea({"rows": 18}))


@needs(Right.MANAGE_PROPERTY)
def letter_list(request: StaffRequest) -> HttpResponse:
    edited = edited_letters()
    rows = []
    for kind in LetterKind:
        languages = [(code, name, (kind, code) in edited) for code, name in LANGUAGES.items()]
        rows.append((kind, kind.label, languages))
    return render(request, "online/letters.html", {"rows": rows})


@needs(Right.MANAGE_PROPERTY)
def wording_page(request: StaffRequest, kind: str, language: str) -> HttpResponse:
    if kind not in LetterKind.values or language not in LANGUAGES:
        raise Http404
    data = standard_wording(kind, language)._asdict() if "reset" in request.POST else request.POST or None
    form = WordingForm(data, initial=wording_of(kind, language)._asdict())
    if form.is_valid():
        try:
            save_wording(kind=kind, language=language, user=request.user, **form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, "The wording is saved.")
            return redirect("letters")
    context = {
        "title": f"{LetterKind(kind).label}, {LANGUAGES[language]}",
        "form": form,
        "placeholders": PLACEHOLDERS,
    }
    return render(request, "online/letter_wording.html", context)
