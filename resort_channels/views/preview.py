"""What a channel would be sent, its messages as files, and going live."""

from datetime import date, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort_channels.audit_events.mapping import MAPPING_EVENTS
from resort_channels.ical.same_portal import calendars_beside
from resort_channels.mapping.listings import Listings
from resort_channels.mapping.records import mapping_of
from resort_channels.models import Channel
from resort_channels.sending.going_live import go_live, why_not_go_live
from resort_channels.sending.grid import Topic, nights_in
from resort_channels.sending.hotel_to_portal import first_night
from resort_channels.sending.preview import TopicPreview, preview
from resort_channels.views.preview_grid import availability_rows, price_rows
from resort_core import audit
from resort_core.dates import nights_between
from resort_core.idempotency import KeyForm, once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.downloads import saved_as
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import day_in, id_in
from resort_core.web.stale_forms import seen_in

_SHOWN = timedelta(14)
_USUAL_ADULTS = 2


@needs(Right.SEE_RESERVATIONS)
def preview_page(request: StaffRequest, pk: int) -> HttpResponse:
    # Before the mapping is read, so that a change in between outdates the page.
    version = audit.version(Channel(pk=pk))
    channel = get_object_or_404(Channel, pk=pk)
    if request.method == "POST":
        return _go_live(request, channel)
    context: dict[str, Any] = {"channel": channel, "version": version}
    try:
        context["refusal"] = why_not_go_live(channel)
        if not context["refusal"]:
            context |= _shown(request, channel, preview(request.hotel, channel))
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "channels/preview/page.html", context)


def _go_live(request: StaffRequest, channel: Channel) -> HttpResponse:
    if not request.user.may(Right.MANAGE_PROPERTY):
        raise PermissionDenied
    form = KeyForm(request.POST)
    if not form.is_valid():
        return redirect(request.get_full_path())

    def act() -> str:
        audit.refuse_if_changed(channel, seen=seen_in(request), kinds=MAPPING_EVENTS)
        was = channel.state
        go_live(channel=channel, user=request.user)
        return f"{channel} has gone live already." if channel.state == was else f"{channel} is live."

    try:
        tell_outcome(request, once(form, act))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(request.get_full_path())
    return redirect("channel", channel.pk)


def _shown(request: StaffRequest, channel: Channel, previews: dict[Topic, TopicPreview]) -> dict[str, Any]:
    first = first_night(request.hotel)
    # The portal may take fewer days than are on sale.
    last = max((night for each in previews.values() for night in nights_in(each.grid)), default=first)
    start = min(max(day_in(request, "from"), first), last)
    nights = nights_between(start, min(start + _SHOWN, last + timedelta(1)))
    listings = Listings(channel)
    refusals = [str(refusal) for each in previews.values() for refusal in each.refusals]
    most_adults = max(room.max_adults for each in previews.values() for room in each.on_sale.rooms)
    adults = min(id_in(request, "adults") or _USUAL_ADULTS, most_adults)
    context = _period(first, last, nights) | {
        "calls": {topic.label: len(each.messages) for topic, each in previews.items()},
        "call_count": sum(len(each.messages) for each in previews.values()),
        "refusals": list(dict.fromkeys(refusals)),
        "calendars": calendars_beside(channel),
        "unmapped_plans": _unmapped_plans(channel, listings),
        "replaces_rooms": Topic.ROOMS in previews,
        "takes_prices": Topic.RATES in previews,
        "adults": adults,
        "parties": range(1, most_adults + 1),
    }
    if Topic.AVAILABILITY in previews:
        held_back = dict(channel.room_mappings.values_list("code", "held_back"))
        context["availability"] = availability_rows(previews[Topic.AVAILABILITY], nights, listings, held_back)
    if Topic.RATES in previews:
        context["prices"] = price_rows(previews[Topic.RATES], nights, listings, adults)
        is_rounded = previews[Topic.RATES].on_sale.rounds_each_guest
        context["may_be_cents_off"] = is_rounded and channel.protocol == Channel.Protocol.ALPINEBITS
    return context


def _unmapped_plans(channel: Channel, listings: Listings) -> list[str]:
    """The portal sells its room type's rooms by these too."""
    return [
        f"{plan.name} of {listings.name(room.code)}"
        for room in mapping_of(channel)
        for plan in listings.under(room.code)
        if plan.code not in room.rates
    ]


def _period(first: date, last: date, nights: list[date]) -> dict[str, Any]:
    return {
        "first": first,
        "last": last,
        "nights": nights,
        "earlier": nights[0] - _SHOWN,
        "later": nights[0] + _SHOWN,
    }


@needs(Right.SEE_RESERVATIONS)
def download(request: StaffRequest, pk: int) -> HttpResponse:
    """Only the bodies, which hold no login."""
    channel = get_object_or_404(Channel, pk=pk)
    try:
        previews = preview(request.hotel, channel)
    except Refusal:
        return redirect("channel_preview", pk)
    ending = "xml" if channel.protocol == Channel.Protocol.ALPINEBITS else "json"
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for topic, each in previews.items():
            for number, message in enumerate(each.messages, 1):
                archive.writestr(f"{topic}-{number}.{ending}", message.body)
    return HttpResponse(content.getvalue(), "application/zip", headers=saved_as("messages.zip"))
