"""The list of channels, each one's state, and its log. The first two refresh themselves."""

from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from resort_channels.bookings.store import needing_a_look
from resort_channels.channex.webhook import recent_notice
from resort_channels.models import Channel, Exchange, RateMapping
from resort_channels.sending.exchange_log import KEPT_FOR
from resort_channels.views.standing import Standing
from resort_core import audit
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of

_RECENT = 12
_CHANGES_SHOWN = 50


@needs(Right.SEE_RESERVATIONS)
def channels_page(request: StaffRequest) -> HttpResponse:
    standings = [Standing(request.hotel, channel) for channel in Channel.objects.all()]
    return _refreshing(request, "channels", {"standings": standings})


@needs(Right.SEE_RESERVATIONS)
def channel_page(request: StaffRequest, pk: int) -> HttpResponse:
    if request.htmx and not Channel.objects.filter(pk=pk).exists():
        return HttpResponseClientRedirect(reverse("channels"))
    channel = get_object_or_404(Channel, pk=pk)
    # The buttons are outside the part that is refreshed.
    if request.htmx and request.GET.get("state") != channel.state:
        return HttpResponseClientRefresh()
    context = {
        "channel": channel,
        "standing": Standing(request.hotel, channel),
        "exchanges": _exchanges(channel)[:_RECENT],
        "bookings_to_look_at": needing_a_look(channel).count(),
        "notice": recent_notice(channel),
        "room_count": channel.room_mappings.count(),
        "rate_count": RateMapping.objects.filter(room__channel=channel).count(),
        "trail": audit.trail(channel)[:_CHANGES_SHOWN],
    }
    return _refreshing(request, "channel", context)


@needs(Right.SEE_RESERVATIONS)
def exchanges_page(request: StaffRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(Channel, pk=pk)
    context = {"channel": channel, "page": page_of(_exchanges(channel), request), "kept_for": KEPT_FOR}
    return render(request, "channels/exchanges.html", context)


def _exchanges(channel: Channel) -> QuerySet[Exchange]:
    return channel.exchanges.order_by("-at", "-id")


def _refreshing(request: StaffRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """A poll that finds nothing new changes nothing, so that a receipt can be selected and copied."""
    current = render_to_string(f"channels/current/{name}.html", context, request)
    context |= {"current": current, "digest": sha256(current.encode()).hexdigest()[:16]}
    if not request.htmx:
        return render(request, f"channels/{name}.html", context)
    if request.GET.get("shown") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, "channels/current/frame.html", context)
