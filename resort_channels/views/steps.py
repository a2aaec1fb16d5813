"""Trying, pausing, resuming, resending, ending and removing a channel. A GET says what would follow."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from resort_channels.connection.channel_setup import try_connection
from resort_channels.models import Channel
from resort_channels.removal import consequences_of_removing, remove_channel, why_not_remove
from resort_channels.sending import going_live
from resort_core.consequence_warnings import Question
from resort_core.idempotency import KeyForm, once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


class _Step(NamedTuple):
    action: Callable[..., None]
    # Its words are in templates/channels/steps/.
    template: str
    done: str


_PAUSE = _Step(going_live.pause, "pause", "Sending is paused.")
_RESUME = _Step(going_live.resume, "resume", "Sending goes on, beginning with what was missed.")
_RESEND = _Step(going_live.resend, "resend", "The portal is being brought up to date in full.")
_END = _Step(going_live.end_selling, "end", "Everything is being closed on the portal.")


@needs(Right.STEER_CHANNELS)
def pause_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _page(request, pk, _PAUSE)


@needs(Right.STEER_CHANNELS)
def resume_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _page(request, pk, _RESUME)


@needs(Right.STEER_CHANNELS)
def resend_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _page(request, pk, _RESEND)


@needs(Right.MANAGE_PROPERTY)
def end_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _page(request, pk, _END)


def _page(request: StaffRequest, pk: int, step: _Step) -> HttpResponse:
    channel = get_object_or_404(Channel, pk=pk)
    form = KeyForm(request.POST or None)
    if not form.is_valid():
        return render(request, f"channels/steps/{step.template}.html", {"channel": channel})

    def act() -> str:
        step.action(channel=channel, user=request.user)
        return step.done

    try:
        tell_outcome(request, once(form, act))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("channel", pk)


@needs(Right.MANAGE_PROPERTY)
@require_POST
def try_page(request: StaffRequest, pk: int) -> HttpResponse:
    try:
        try_connection(channel=get_object_or_404(Channel.objects.exclude(url=""), pk=pk))
    except Refusal as refusal:
        messages.error(request, f"The connection does not work. {refusal}")
    else:
        messages.success(request, "The connection works.")
    return redirect("channel", pk)


@needs(Right.MANAGE_PROPERTY)
def remove_page(request: StaffRequest, pk: int) -> HttpResponse:
    channel = Channel.objects.filter(pk=pk).first()
    if channel is None:
        messages.info(request, "That channel is removed already.")
        return redirect("channels")
    if request.method == "POST":
        try:
            remove_channel(channel=channel, accepted=request.POST.get("accepted", ""), user=request.user)
        except Refusal:
            messages.info(request, "Nothing was removed. This is how things stand now.")
            return redirect(request.path)
        messages.success(request, f"{channel} is removed.")
        return redirect("channels")
    context = {
        "channel": channel,
        "refusal": why_not_remove(channel),
        "question": Question(consequences_of_removing(channel)),
    }
    return render(request, "channels/steps/remove.html", context)
