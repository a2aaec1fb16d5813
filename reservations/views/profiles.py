"""Guests, and companies and agents. `kind` says which a URL is about."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from reservations import profile_merge, profiles, search, stay_lists
from reservations.forms.profiles import CompanyForm, GuestForm
from reservations.guest_matching import likely_duplicates
from reservations.models import Company, Guest
from reservations.notes import open_notes
from resort_core import audit
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, page_of, return_address, text_in
from resort_core.web.stale_forms import reload_stale_form, seen_in

_MODELS: dict[str, Any] = {"guest": Guest, "company": Company}
_FORMS: dict[str, Any] = {"guest": GuestForm, "company": CompanyForm}
_NEW_TITLES = {"guest": "New guest", "company": "New company or agent"}


@needs(Right.SEE_RESERVATIONS)
def profile_list(request: StaffRequest, kind: str) -> HttpResponse:
    text = text_in(request, "name")
    matches = search.profile_matches(text) if text else Q()
    found = _MODELS[kind].objects.filter(matches).order_by("search_name", "id")
    return render(
        request,
        "reservations/profiles/list.html",
        {"kind": kind, "text": text, "page": page_of(found, request)},
    )


@needs(Right.SEE_RESERVATIONS)
def profile_page(request: StaffRequest, kind: str, pk: int) -> HttpResponse:
    profile = get_object_or_404(_MODELS[kind], pk=pk)
    stays = stay_lists.history_of(profile)
    context = {
        "kind": kind,
        "profile": profile,
        "page": page_of(stays, request),
        "stayed": stay_lists.totals_stayed(stays),
        "other_details": profile_merge.labelled_other_details(profile),
        "duplicates": likely_duplicates(profile, request.hotel.country)[:5],
        "notes": open_notes().filter(**{kind: profile}),
        "trail": audit.trail(profile),
    }
    return render(request, "reservations/profiles/profile.html", context)


@needs(Right.CHANGE_RESERVATIONS)
def edit_profile(request: StaffRequest, kind: str, pk: int | None = None) -> HttpResponse:
    profile: Guest | Company = get_object_or_404(_MODELS[kind], pk=pk) if pk else _MODELS[kind]()
    title = str(profile) if pk else _NEW_TITLES[kind]
    form = _FORMS[kind](request.POST or None, instance=profile, hotel=request.hotel)

    def save() -> Guest | Company:
        profiles.save_profile(profile, changed=form.changed_data, user=request.user, seen=seen_in(request))
        return profile

    if form.is_valid():
        try:
            # An edit that is sent again is caught by its version.
            saved = save() if pk else once(form, save)
        except Stale as stale:
            return reload_stale_form(request, stale, profile.notes if "notes" in form.changed_data else "")
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            if saved:
                return redirect(return_address(request, saved.get_absolute_url()))
            tell_outcome(request, None)
            listing = "guests" if kind == "guest" else "companies"
            return redirect(reverse(listing, query={"name": profile.name}))
    context = {
        "title": title,
        "form": form,
        "two_columns": True,
        "version": audit.version(profile) if pk else None,
    }
    return render(request, "form_page.html", context)


@needs(Right.CHANGE_RESERVATIONS)
def merge_page(request: StaffRequest, kind: str, pk: int) -> HttpResponse:
    model = _MODELS[kind]
    text = text_in(request, "name")
    keep = get_object_or_404(model, pk=pk)
    drop = model.objects.filter(pk=id_in(request, "other")).first()
    if request.method == "POST":
        try:
            profile_merge.merge(keep=keep, drop=drop or keep, user=request.user)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "The two profiles are now one.")
        return redirect(keep)
    if text:
        found = model.objects.filter(search.profile_matches(text)).exclude(pk=pk)
    else:
        found = likely_duplicates(keep, request.hotel.country)
    context = {
        "kind": kind,
        "keep": keep,
        "drop": drop,
        "text": text,
        "candidates": found.order_by("search_name")[:20],
    }
    return render(request, "reservations/profiles/merge.html", context)


@needs(Right.CHANGE_RESERVATIONS)
def guest_suggestions(request: StaffRequest) -> HttpResponse:
    text = text_in(request, "name")
    return render(
        request,
        "reservations/profiles/suggestions.html",
        {"guests": search.find_guests(text)[:6] if len(text) > 2 else []},
    )
