"""Pages that act on all of a group's rooms, and so on their bills."""

from collections.abc import Mapping
from decimal import Decimal

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reservations.forms.group_blocks import CancelGroupForm, WaiverForm
from reservations.groups.block_changes import pending_pickups
from reservations.models import Block, Stay
from resort.workflows.group_cancellation import cancel_group, cancellation_consequences, group_fees
from resort.workflows.pending_pickups import (
    PickupChanges,
    follow_block,
    leave_pickups,
    preview_pickup_changes,
)
from resort_core.consequence_warnings import Question
from resort_core.idempotency import tell_outcome
from resort_core.money import format_money
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form

MAX_NAMED = 5


@needs(Right.CHANGE_RESERVATIONS)
def follow_page(request: StaffRequest, pk: int) -> HttpResponse:
    block = get_object_or_404(Block, pk=pk)
    if not pending_pickups(block).exists():
        messages.info(request, "No pickup is waiting to follow this block.")
        return redirect("block", pk)
    form = WaiverForm(request.POST or None, initial={"seen": block.version})
    if form.is_valid():
        try:
            if "follow" in request.POST:
                followed = follow_block(block=block, user=request.user, **form.cleaned_data)
                _tell_who_followed(request, followed)
            else:
                leave_pickups(block=block, user=request.user, seen=form.cleaned_data["seen"])
                messages.success(request, "The pickups stay as they were booked.")
        except Stale as stale:
            return reload_stale_form(request, stale)
        return redirect("block", pk)
    rows = preview_pickup_changes(block, request.hotel, request.user)
    context = {"group": block, "form": form, "rows": rows, "has_fees": any(row.warnings for row in rows)}
    return render(request, "desk/groups/pickups.html", context)


@needs(Right.CHANGE_RESERVATIONS)
def cancel_page(request: StaffRequest, pk: int) -> HttpResponse:
    block = get_object_or_404(Block, pk=pk)
    fees = group_fees(block, request.hotel)
    if block.cancelled_on and not fees:
        tell_outcome(request, None)
        return redirect("block", pk)
    form = CancelGroupForm(request.POST or None)
    question = Question(cancellation_consequences(block, fees, request.hotel))
    if form.is_valid():
        if request.POST.get("accepted") == question.token:
            _cancel(request, block, fees, form)
            return redirect("block", pk)
        messages.warning(request, "Nothing was cancelled, because the group's rooms or fees have changed.")
    context = {
        "group": block,
        "form": form,
        "question": question,
        "fees": fees,
        "has_fees": any(fees.values()),
    }
    return render(request, "desk/groups/cancel.html", context)


def _tell_who_followed(request: StaffRequest, followed: PickupChanges) -> None:
    if followed.count:
        messages.success(request, f"{plural(followed.count, 'pickup')} followed the block.")
    if followed.refused:
        causes = [f"{stay.title}: {refusal}" for stay, refusal in followed.refused.items()]
        named = " ".join(causes[:MAX_NAMED])
        messages.error(request, f"{plural(len(causes), 'pickup')} could not follow. {named}")


def _cancel(request: StaffRequest, block: Block, fees: Mapping[Stay, Decimal], form: CancelGroupForm) -> None:
    data = form.cleaned_data
    try:
        charged = cancel_group(
            block=block, fees=fees, user=request.user, reason=data["reason"], waive=data["waive"]
        )
    except Refusal:
        # The block's page counts the rooms that are left, and leads back here.
        messages.error(
            request, "A room changed while the group was being cancelled, so not all are cancelled yet."
        )
    else:
        fee = format_money(charged, request.hotel.currency)
        messages.success(request, f"The group is cancelled, with {plural(len(fees), 'room')}. Fees: {fee}.")
