"""The page on which a channel is added, or its connection changed."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from resort_channels.alpinebits.handshake import guest_requests_version
from resort_channels.alpinebits.push import Login
from resort_channels.connection.channel_setup import save_channel, try_connection
from resort_channels.connection.forms import FORMS, ConnectionForm
from resort_channels.models import Channel
from resort_core.encrypted_secrets import UnreadableSecret, is_readable
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, record_id_for, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.MANAGE_PROPERTY)
def new_channel(request: StaffRequest, protocol: str) -> HttpResponse:
    if protocol not in FORMS:
        raise Http404
    return _page(request, Channel(protocol=protocol))


@needs(Right.MANAGE_PROPERTY)
def connection_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _page(request, get_object_or_404(Channel, pk=pk, protocol__in=FORMS))


def _page(request: StaffRequest, channel: Channel) -> HttpResponse:
    form = FORMS[channel.protocol](request.POST or None, channel=channel)
    is_valid = form.is_valid()
    if form.is_bound and not channel.pk:
        # After a double click, the channel that has this name is the one that the first click added.
        key = form.cleaned_data.get("key")
        added = key and record_id_for(key)
        if added and form.has_error("name"):
            tell_outcome(request, None)
            return redirect("channel_connection", added)
    if is_valid:
        try:
            return _save(request, form)
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"channel": channel, "form": form, "trouble": _trouble(channel)}
    return render(request, f"channels/connection/{channel.protocol}.html", context)


def _save(request: StaffRequest, form: ConnectionForm) -> HttpResponse:
    channel = form.channel
    login: Login | None = None

    def save() -> Channel:
        nonlocal login
        login = save_channel(
            channel=channel,
            details=form.details(),
            renews_push_password="new_password" in request.POST,
            user=request.user,
        )
        return channel

    if once(form, save) is None:
        tell_outcome(request, None)
        return redirect("channel_connection", record_id_for(form.cleaned_data["key"]))
    is_working = _try(request, channel)
    onward = reverse("channel" if is_working else "channel_connection", args=[channel.pk])
    if not login:
        return redirect(onward)
    address = request.build_absolute_uri(settings.RESORT_URL + reverse("alpinebits"))
    context = {"channel": channel, "login": login, "address": address, "onward": onward}
    return render(request, "channels/connection/push_login.html", context)


def _try(request: StaffRequest, channel: Channel) -> bool:
    """Says what came of it."""
    if not (channel.url and channel.is_active):
        messages.success(request, f"{channel} is saved.")
        return True
    try:
        topics = try_connection(channel=channel)
    except Refusal as refusal:
        messages.error(request, f"{channel} is saved, but the connection does not work. {refusal}")
        return False
    taken = ", ".join(topic.label.lower() for topic in topics) or "no rooms or prices"
    said = f"{channel} is saved, and the connection works. It takes {taken}. {_about_requests(channel)}"
    messages.success(request, said.strip())
    return True


def _about_requests(channel: Channel) -> str:
    if channel.protocol != Channel.Protocol.ALPINEBITS:
        return ""
    if guest_requests_version(channel.agreed):
        return "Its requests and bookings are fetched once a minute."
    return "Requests and bookings cannot be fetched from it: they come only if it sends them to Resort."


def _trouble(channel: Channel) -> str:
    return channel.error if is_readable(channel.secret) else str(UnreadableSecret())
