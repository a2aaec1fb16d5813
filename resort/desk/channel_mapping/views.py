"""The page on which a manager maps room types and rates, and sets a channel's terms."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from reservations.catalogue import catalogue_of
from resort.workflows.portal_bookings import retry_waiting
from resort_channels.adapters import shake_hands
from resort_channels.mapping.changes import save_mapping
from resort_channels.mapping.forms import MappingForm
from resort_channels.mapping.listed_form import ListedForm
from resort_channels.mapping.listings import has_lists
from resort_channels.mapping.own_codes_form import OwnCodesForm
from resort_channels.models import Channel
from resort_channels.views.standing import Standing
from resort_core import audit
from resort_core.consequence_warnings import Question
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in


@needs(Right.MANAGE_PROPERTY)
def mapping_page(request: StaffRequest, pk: int) -> HttpResponse:
    # Before the mapping is read, so that a change in between outdates the form.
    version = audit.version(Channel(pk=pk))
    channel = get_object_or_404(Channel, pk=pk)
    is_fetching = "fetch" in request.POST and has_lists(channel)
    if is_fetching:
        _fetch(request, channel)
        # Otherwise the button was in the form, whose entries are shown again.
        if "seen" not in request.POST:
            return redirect(request.path)
    only_receives = Standing(request.hotel, channel).only_receives
    form = _form(request, channel, request.POST or None)
    question = None
    if form.is_valid() and not is_fetching:
        try:
            return _save(request, form, only_receives=only_receives)
        except Question as asked:
            question = asked
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {
        "channel": channel,
        "form": form,
        "version": version,
        "question": question,
        "has_lists": has_lists(channel),
        "only_receives": only_receives,
    }
    return render(request, "channels/mapping/page.html", context)


def _form(request: StaffRequest, channel: Channel, data: QueryDict | None) -> MappingForm:
    catalogue = catalogue_of(request.hotel)
    if has_lists(channel):
        return ListedForm(data, channel=channel, catalogue=catalogue, suggests="suggest" in request.GET)
    return OwnCodesForm(data, channel=channel, catalogue=catalogue)


def _fetch(request: StaffRequest, channel: Channel) -> None:
    try:
        shake_hands(channel)
    except Refusal as refusal:
        messages.error(request, f"The lists could not be fetched. {refusal}")
    else:
        messages.success(request, "The lists are fetched. Nothing is mapped by that until you save.")


def _save(request: StaffRequest, form: MappingForm, *, only_receives: bool) -> HttpResponse:
    channel = form.channel
    rooms = form.rooms()
    has_changed = save_mapping(
        channel=channel,
        rooms=rooms,
        terms=form.terms(),
        seen=seen_in(request),
        accepted=request.POST.get("accepted", ""),
        user=request.user,
    )
    if has_changed:
        messages.success(request, "The mapping is saved.")
    else:
        messages.info(request, "The mapping is like that already. Nothing new was saved.")
    if booked := retry_waiting(channel=channel, user=request.user):
        waited = plural(booked, "booking that waited is", "bookings that waited are")
        messages.success(request, f"{waited} on the books now.")
    is_before_going_live = channel.state == Channel.State.NOT_LIVE and channel.agreed and not only_receives
    return redirect("channel_preview" if rooms and is_before_going_live else "channel", channel.pk)
