"""Deleting from the set-up, after a list of what goes too."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reservations.setup.deletion import Outcome
from reservations.views.setup import allowed_section
from resort.workflows.setup_in_open_offers import delete_item, deletion_of
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs

_LEADS = {
    Outcome.DELETED: "Deleting cannot be undone.",
    Outcome.RETIRED: "It is in use, so it is taken off sale instead.",
    Outcome.KEPT: "It is in use, so it cannot be deleted.",
}
_BUTTONS = {Outcome.DELETED: "Delete", Outcome.RETIRED: "Take it off sale"}


@needs(Right.CHANGE_RATES)
def delete_page(request: StaffRequest, slug: str, pk: int) -> HttpResponse:
    section = allowed_section(request, slug)
    item = section.model._default_manager.filter(pk=pk).first()
    if item is None:
        messages.info(request, f"That {section.noun} is deleted already.")
        return redirect("setup_list", slug)
    if request.method == "POST":
        try:
            outcome = delete_item(item, accepted=request.POST.get("accepted", ""), user=request.user)
        except Refusal:
            messages.info(request, "Nothing was changed. This is how things stand now.")
            return redirect(request.path)
        done = f"{item} is deleted." if outcome is Outcome.DELETED else f"{item} is off sale."
        messages.success(request, done)
        return redirect("setup_list", slug)
    deletion = deletion_of(item)
    context = {
        "slug": slug,
        "section": section,
        "item": item,
        "question": deletion.question,
        "lead": _LEADS[deletion.outcome],
        "button": _BUTTONS.get(deletion.outcome),
    }
    return render(request, "desk/setup/delete.html", context)
