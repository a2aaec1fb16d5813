"""Handover notes and follow-ups."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from reservations.forms.profiles import NoteForm
from reservations.models import Note
from reservations.notes import open_notes, tick_off
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of, return_address


@needs(Right.CHANGE_RESERVATIONS)
def notes_page(request: StaffRequest) -> HttpResponse:
    form = NoteForm(request.POST or None, instance=Note(author=request.user))
    if form.is_valid():
        try:
            if not once(form, form.save):
                tell_outcome(request, None)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return redirect(return_address(request, reverse("notes")))
    done = Note.objects.exclude(done_at=None).select_related("author", "done_by").order_by("-done_at")[:20]
    return render(
        request,
        "reservations/notes/notes.html",
        {"form": form, "page": page_of(open_notes(), request), "done": done},
    )


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def note_done(request: StaffRequest, pk: int) -> HttpResponse:
    tick_off(get_object_or_404(Note, pk=pk), user=request.user)
    return redirect(return_address(request, reverse("notes")))
