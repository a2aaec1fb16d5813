"""The set-up's forms for tax rates and city tax, which first say what they do to booked stays."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from reservations.forms.setup_items import item_form
from reservations.models import CityTax, TaxChange, TaxRate
from reservations.sales.tax_updates import Reach, TaxRule, reach_of
from reservations.setup.sections import SECTIONS
from resort.workflows.tax_changes import apply_tax_change, consequences_of, delete_tax, save_tax
from resort_core import audit
from resort_core.consequence_warnings import Question, ask_first
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in

_MODELS: dict[str, type[TaxRule]] = {"taxes": TaxRate, "city-tax": CityTax}


@needs(Right.MANAGE_PROPERTY)
def tax_page(request: StaffRequest, slug: str, pk: str | None = None) -> HttpResponse:
    section = SECTIONS[slug].as_of(request.hotel)
    rule = _MODELS[slug].objects.filter(pk=pk).first() if pk else _MODELS[slug]()
    if rule is None:
        raise Http404
    context = {
        "section": section,
        "slug": slug,
        "pk": pk,
        "title": str(rule) if pk else f"New {section.noun}",
    }
    form = item_form(section, rule, request.hotel, request.POST)

    def save() -> TaxChange:
        return save_tax(rule, changed=form.changed_data, user=request.user, seen=seen_in(request))

    if form.is_valid():
        # Counted before the lock is taken, because it reads every booked night.
        reach = reach_of(rule, request.hotel)
        try:
            ask_first(consequences_of(reach, request.hotel), accepted=request.POST.get("accepted", ""))
            # An edit that is sent again is caught by its version.
            change = save() if pk else once(form, save)
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Question as question:
            context["question"] = question
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            if change:
                apply_tax_change(change)
            tell_outcome(request, f"{rule} is saved.{_stays_reached(reach)}" if change else None)
            return redirect("setup_list", slug)
    if pk:
        context |= {"version": audit.version(rule), "trail": audit.trail(rule)}
    return render(request, "reservations/setup/item.html", context | {"form": form})


@needs(Right.MANAGE_PROPERTY)
def delete_tax_page(request: StaffRequest, slug: str, pk: str) -> HttpResponse:
    section = SECTIONS[slug]
    rule = _MODELS[slug].objects.filter(pk=pk).first()
    if rule is None:
        messages.info(request, f"That {section.noun} is deleted already.")
        return redirect("setup_list", slug)
    reach = reach_of(rule, request.hotel, is_deleted=True)
    question = Question(consequences_of(reach, request.hotel) or [Phrase("No booked stay changes.")])
    if request.POST.get("accepted") == question.token:
        apply_tax_change(delete_tax(rule, user=request.user))
        messages.success(request, f"{rule} is deleted.{_stays_reached(reach)}")
        return redirect("setup_list", slug)
    context = {
        "slug": slug,
        "section": section,
        "item": rule,
        "question": question,
        "lead": "Nothing is deleted yet. Without it, the one before it holds on, if there is one.",
        "button": "Delete",
    }
    return render(request, "desk/setup/delete.html", context)


def _stays_reached(reach: Reach) -> str:
    return f" It has reached {plural(reach.stays, 'booked stay')}." if reach.stays else ""
