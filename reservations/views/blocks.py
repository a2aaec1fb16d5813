import tempfile
from pathlib import Path

from django.contrib import messages
from django.db.models import Count, Max, Min, OuterRef, Subquery, Sum
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from reservations import lists
from reservations.forms.blocks import MAX_LIST_BYTES, BlockForm, LineFormSet, RoomingListForm
from reservations.groups.blocks import pickup_of, release_block, save_block
from reservations.groups.rooming_list import import_rooming_list
from reservations.models import Block, Stay
from reservations.selling.rules import RulesBroken
from resort.core import audit
from resort.core.access import MAX_FORM_BYTES, StaffRequest, needs
from resort.core.errors import Refusal, Stale
from resort.core.forms import show_refusal
from resort.core.paging import page_of, start_again
from resort.core.roles import Right
from resort.core.tables.options import Options
from resort.core.text import plural


@needs(Right.SEE_RESERVATIONS)
def block_list(request: StaffRequest) -> HttpResponse:
    stays = Stay.objects.filter(reservation__block=OuterRef("pk")).exclude(status__in=Stay.RELEASED)
    picked = stays.values("reservation__block").annotate(count=Count("*")).values("count")
    blocks = Block.objects.select_related("company").annotate(
        arrival=Min("lines__arrival"),
        departure=Max("lines__departure"),
        rooms=Sum("lines__rooms"),
        picked=Subquery(picked),
    )
    is_past = request.GET.get("show") == "past"
    today = request.house.business_date
    shown = (
        blocks.filter(departure__lt=today).order_by("-arrival")
        if is_past
        else blocks.filter(departure__gte=today).order_by("arrival")
    )
    context = {
        "tabs": {"coming": "Coming", "past": "Past"},
        "tab": "past" if is_past else "coming",
        "page": page_of(shown, request),
    }
    return render(request, "blocks/list.html", context)


@needs(Right.SEE_RESERVATIONS)
def block_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _show(request, get_object_or_404(Block, pk=pk), RoomingListForm())


@needs(Right.CHANGE_RESERVATIONS)
def edit_block(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    block = get_object_or_404(Block, pk=pk) if pk else Block()
    stored = [model_to_dict(line, exclude=["id", "block"]) for line in block.lines.all()] if pk else []
    form = BlockForm(request.POST or None, instance=block, initial={"seen": block.version})
    formset, broken = LineFormSet(request.POST or None, initial=stored, prefix="lines"), False
    if form.is_valid() & formset.is_valid():
        filled = [line for line in formset if line.cleaned_data.get("rooms")]
        data, block.form_key = form.cleaned_data, block.form_key or form.cleaned_data["key"]
        try:
            lines = [line.instance for line in filled]
            block = save_block(
                block=block, lines=lines, user=request.user, seen=data["seen"], override=data["override"]
            )
        except Stale as stale:
            return start_again(request, stale, data["notes"])
        except Refusal as refusal:
            show_refusal(form if refusal.part is None else filled[refusal.part], refusal)
            broken = isinstance(refusal, RulesBroken)
        else:
            return redirect("block", block.pk)
    return render(request, "blocks/edit.html", {"form": form, "formset": formset, "pk": pk, "broken": broken})


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def release(request: StaffRequest, pk: int) -> HttpResponse:
    release_block(block=get_object_or_404(Block, pk=pk), user=request.user)
    messages.success(request, "The rooms that were not picked up are on sale again.")
    return redirect("block", pk)


@needs(Right.CHANGE_RESERVATIONS, max_bytes=MAX_LIST_BYTES + MAX_FORM_BYTES // 2)
@require_POST
def rooming_list(request: StaffRequest, pk: int) -> HttpResponse:
    block, form = get_object_or_404(Block, pk=pk), RoomingListForm(request.POST, request.FILES)
    if not form.is_valid():
        return _show(request, block, form)
    with tempfile.NamedTemporaryFile() as copy:
        copy.writelines(form.cleaned_data.pop("file").chunks())
        copy.flush()
        try:
            outcome = import_rooming_list(
                block=block, path=Path(copy.name), options=Options(**form.cleaned_data), user=request.user
            )
        except Refusal as refusal:
            form.add_error(None, f"{refusal} Nothing was imported.")
            return _show(request, block, form)
    messages.success(
        request, f"{plural(outcome.added, 'room')} picked up; {outcome.unchanged} had one already."
    )
    if outcome.unused_columns:
        messages.warning(request, f"These columns were not used: {', '.join(outcome.unused_columns[:20])}.")
    if outcome.differing:
        messages.warning(
            request,
            f"Booked differently from the list, and left as they are: {', '.join(outcome.differing[:20])}.",
        )
    return redirect("block", pk)


def _show(request: StaffRequest, block: Block, form: RoomingListForm) -> HttpResponse:
    context = {
        "group": block,
        "lines": block.lines.select_related("room_type"),
        "pickup": pickup_of(block, request.house),
        "stays": lists.listed_stays().filter(reservation__block=block).order_by("arrival", "id"),
        "form": form,
        "trail": audit.trail(block),
    }
    return render(request, "blocks/block.html", context)
