"""Portals' calendars: their blocks, their set-up, and the calendar that each portal reads."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from reservations.catalogue import catalogue_of
from reservations.inventory.portal_blocks import PortalBlock, blocks_of
from reservations.inventory.portal_clashes import blocks_with_clashes
from reservations.models import BlockedNight, Feed, Stay
from reservations.room_assignment.move_confirmation import OthersMove, RoomMove, only_accepted_moves
from resort_channels.ical import calendar_setup
from resort_channels.ical.beyond_booking_window import blocks_to_look_up
from resort_channels.ical.block_reservations import assign_block, book_block, dismiss_block, unassign_block
from resort_channels.ical.export import export_calendar, unavailable_nights
from resort_channels.ical.forms import AssignBlockForm, BlockForm, BookBlockForm, FeedForm
from resort_channels.ical.repeats import note_export
from resort_channels.ical.stay_links import booked_blocks, stays_gone_from_calendars
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import HotelRequest, StaffRequest, needs, public
from resort_core.web.request_values import id_in, page_of

# What a block's form sends.
_ENTRIES = ("feed", "block", *BookBlockForm.base_fields, "reference")


@needs(Right.SEE_RESERVATIONS)
def calendars_page(request: StaffRequest) -> HttpResponse:
    hotel = request.hotel
    errors: list[str] = []
    moves: Sequence[RoomMove] = ()
    if request.method == "POST":
        if not request.user.may(Right.CHANGE_RESERVATIONS):
            raise PermissionDenied
        try:
            messages.success(request, _act(request))
            return redirect(request.get_full_path())
        except OthersMove as asked:
            moves = asked.moves
        except Refusal as refusal:
            errors = [str(refusal)]
        except ValidationError as invalid:
            errors = invalid.messages
    blocks = [*blocks_to_look_up(hotel), *blocks_with_clashes(hotel)]
    troubled_first = sorted(blocks, key=lambda block: not (block.clash or block.doubt))
    page = page_of(troubled_first, request)
    echoes = blocks_of(hotel, catalogue_of(hotel).feeds.values(), BlockedNight.Doubt.ECHO)
    context = {
        "feeds": Feed.objects.select_related("room", "room_type"),
        "gone": stays_gone_from_calendars(hotel),
        "page": page,
        "rows": [_row(request, block) for block in page],
        "booked": booked_blocks(hotel),
        "echoes": [_row(request, block) for block in echoes],
        "errors": errors,
        "moves": moves,
        "sent": {name: value for name, value in request.POST.items() if name in _ENTRIES},
    }
    return render(request, "channels/calendars.html", context)


def _act(request: StaffRequest) -> str:
    """Returns what was done."""
    if "read_now" in request.POST:
        calendar_setup.read_now()
        return "The calendars are being read. Reload this page in a moment."
    feed = get_object_or_404(Feed, pk=id_in(request, "feed"))
    if "not_stay" in request.POST:
        stay = get_object_or_404(Stay, pk=id_in(request, "not_stay"))
        unassign_block(feed=feed, stay=stay, user=request.user)
        return f"It is a block again, and {stay.title} takes a room besides."
    if "only_closed" in request.POST:
        dismiss_block(feed=feed, user=request.user, **_entries(BlockForm(request.POST)))
        return "These nights stay on sale."
    with only_accepted_moves(request.POST.get("accepted_moves", "")):
        if request.POST.get("reference"):
            reservation = assign_block(
                feed=feed, user=request.user, **_entries(AssignBlockForm(request.POST))
            )
        else:
            reservation = book_block(feed=feed, user=request.user, **_entries(BookBlockForm(request.POST)))
    return f"The block is now {reservation.reference}, {reservation.title}."


def _entries(form: BlockForm) -> dict[str, Any]:
    """A row is too narrow for its errors, so each is shown above the list with its field's name."""
    if not form.is_valid():
        errors = []
        for field in form:
            errors += [f"{field.label}: {error}" for error in field.errors]
        raise ValidationError(errors)
    return form.cleaned_data


def _row(request: StaffRequest, block: PortalBlock) -> tuple[PortalBlock, BookBlockForm, AssignBlockForm]:
    key = f"{block.feed.pk}-{block.arrival}"
    adults = catalogue_of(request.hotel).types[block.feed.room_type_id].usual_adults
    initial = {"arrival": block.arrival, "departure": block.departure, "adults": adults}
    options: Any = {
        "auto_id": f"id_%s_{key}",
        "use_required_attribute": False,
        "initial": request.POST.dict() if request.POST.get("block") == key else initial,
    }
    return block, BookBlockForm(**options), AssignBlockForm(**options)


@needs(Right.MANAGE_PROPERTY)
def feed_page(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    if pk and "remove" in request.POST:
        return _remove(request, pk)
    feed = get_object_or_404(Feed, pk=pk) if pk else Feed()
    form = FeedForm(request.POST or None, feed=feed, catalogue=catalogue_of(request.hotel))

    def save() -> str:
        calendar_setup.save_feed(
            form.fill(feed), user=request.user, with_new_secret="new_secret" in request.POST
        )
        return "The calendar is saved."

    if form.is_valid():
        try:
            tell_outcome(request, save() if pk else once(form, save))
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return redirect("feed", feed.pk) if feed.pk else redirect("calendars")
    path = reverse("calendar_export", args=[feed.secret])
    address = settings.RESORT_URL + path if settings.RESORT_URL else request.build_absolute_uri(path)
    context = {"feed": feed, "form": form, "address": address, "is_reachable": bool(settings.RESORT_URL)}
    return render(request, "channels/feed.html", context)


def _remove(request: StaffRequest, pk: int) -> HttpResponse:
    if feed := Feed.objects.filter(pk=pk).first():
        calendar_setup.remove_feed(feed, user=request.user)
        tell_outcome(request, "The calendar is removed, and its blocked nights are on sale.")
    else:
        tell_outcome(request, None)
    return redirect("calendars")


@public
@require_safe
def calendar_export(request: HotelRequest, secret: str) -> HttpResponse:
    feed = get_object_or_404(Feed, secret=secret)
    nights = unavailable_nights(feed, request.hotel)
    # Staff who try the address are not the portal.
    if request.method == "GET" and not request.user.is_authenticated:
        note_export(feed, nights)
    content = export_calendar(feed, nights)
    return HttpResponse(content, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
