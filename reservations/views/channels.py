"""Portals' calendars: their blocks, their set-up, and the calendar that each portal reads."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from reservations.catalogue import catalogue_of
from reservations.channels import feeds
from reservations.channels.blocks import blocks_with_clashes, stays_gone_from_calendars
from reservations.channels.booking import assign_block, book_block
from reservations.channels.exporting import export_calendar
from reservations.forms.channels import AssignBlockForm, BookBlockForm, FeedForm
from reservations.models import Feed
from resort.core.access import HouseRequest, StaffRequest, needs, public
from resort.core.errors import Refusal
from resort.core.forms import show_refusal
from resort.core.paging import id_in, page_of
from resort.core.roles import Right


@needs(Right.SEE_RESERVATIONS)
def channels_page(request: StaffRequest) -> HttpResponse:
    sent = None
    if request.method == "POST":
        if not request.user.may(Right.CHANGE_RESERVATIONS):
            raise PermissionDenied
        if "read_now" in request.POST:
            feeds.read_now()
            messages.success(request, "The calendars are being read. Reload this page in a moment.")
            return redirect("channels")
        is_known = bool(request.POST.get("reference"))
        sent = AssignBlockForm(request.POST) if is_known else BookBlockForm(request.POST)
        if sent.is_valid():
            feed = get_object_or_404(Feed, pk=id_in(request, "feed"))
            act: Any = assign_block if is_known else book_block
            try:
                reservation = act(feed=feed, user=request.user, **sent.cleaned_data)
            except Refusal as refusal:
                show_refusal(sent, refusal)
            else:
                messages.success(request, f"The block is now {reservation.reference}, {reservation.title}.")
                return redirect(request.get_full_path())
    blocks = sorted(blocks_with_clashes(request.house), key=lambda block: not block.clash)
    page, types, rows = page_of(blocks, request), catalogue_of(request.house).types, []
    for place, block in enumerate(page):
        adults = min(types[block.feed.room_type_id].max_adults, 2)
        initial = {"arrival": block.arrival, "departure": block.departure, "adults": adults}
        is_sent = request.POST.get("block") == f"{block.feed.pk}-{block.arrival}"
        options: Any = {"auto_id": f"id_%s_{place}", "use_required_attribute": False}
        options["initial"] = request.POST.dict() if is_sent else initial
        rows.append((block, BookBlockForm(**options), AssignBlockForm(**options)))
    context = {
        "feeds": Feed.objects.select_related("room", "room_type"),
        "gone": stays_gone_from_calendars(request.house),
        "page": page,
        "rows": rows,
        "sent": sent,
    }
    return render(request, "channels/channels.html", context)


@needs(Right.MANAGE_PROPERTY)
def feed_page(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    feed = get_object_or_404(Feed, pk=pk) if pk else Feed()
    if pk and "remove" in request.POST:
        feeds.remove_feed(feed, user=request.user)
        messages.success(request, "The calendar is removed, and its blocked nights are on sale.")
        return redirect("channels")
    form = FeedForm(request.POST or None, feed=feed, catalogue=catalogue_of(request.house))
    if form.is_valid():
        try:
            feeds.save_feed(form.fill(feed), user=request.user, with_new_secret="new_secret" in request.POST)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, "The calendar is saved.")
            return redirect(feed)
    path = reverse("calendar_export", args=[feed.secret])
    address = settings.RESORT_URL + path if settings.RESORT_URL else request.build_absolute_uri(path)
    context = {"feed": feed, "form": form, "address": address, "is_reachable": bool(settings.RESORT_URL)}
    return render(request, "channels/feed.html", context)


@public
@require_safe
def calendar_export(request: HouseRequest, secret: str) -> HttpResponse:
    content = export_calendar(get_object_or_404(Feed, secret=secret), request.house)
    return HttpResponse(content, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
