"""Step two: extras, the guest's details and the way to pay."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from online import formats, visitor_limits
from online.booking_summary import Room, Summary
from online.cards.sessions import AmountRefused, CardsDown, stripe_page
from online.models import Booking
from online.payment_options import Way
from online.room_search import Search
from reservations.catalogue import catalogue_of
from reservations.pricing.quote import Line, PricedExtra, totals
from reservations.pricing.taxes import tax_on
from reservations.sales.new_reservation import PriceChanged
from reservations.sales.stay_change import preview_change
from resort.site.forms.guest import OrderForm
from resort.site.forms.search import query_of
from resort.site.pages import GuestRequest, address, booking_or_404, guest_page, say, show
from resort.site.result_messages import back_to_booking, in_words
from resort.site.views.search import HOLD_COOKIE, remember_hold
from resort.workflows import card_payments, online_booking
from resort_core.refusals import Refusal
from resort_core.request_values import ids_in


@guest_page()
def checkout_page(request: GuestRequest, token: str) -> HttpResponse:
    booking = booking_or_404(request, token)
    problem = ""
    if request.method == "POST" and booking.confirmed_at:
        return _sent_again(request, booking)
    if request.method == "POST" and not online_booking.held_stays(booking):
        card_payments.settle_open(booking)
    if booking.confirmed_at or online_booking.is_being_paid(booking):
        return redirect(address("site_booking", token))
    if booking.successor:
        # The status keeps the method, so a form that was sent to the old address is not lost.
        return redirect(address("site_checkout", booking.successor.token), preserve_request=True)
    search = Search.of(list(booking.reservation.stays.order_by("id")))
    rooms = address("site_rooms", query=query_of(search))
    if "release" in request.POST:
        online_booking.let_go(booking)
        return redirect(rooms)
    form = OrderForm(
        request.POST if "way" in request.POST or "name" in request.POST else None, initial=vars(booking)
    )
    if request.method == "POST" and not online_booking.held_stays(booking):
        try:
            booking = online_booking.hold_again(booking, visitor=request.visitor)
        except (online_booking.Gone, visitor_limits.TooMany):
            text = _("Your hold has ended, and we can no longer offer this room online. Nothing is booked.")
            return say(request, _("We are sorry"), text, 409, link=rooms, label=_("See what is free"))
    if form.is_valid():
        try:
            return _order(request, booking, form)
        except PriceChanged:
            problem = _("The total has changed. Nothing is booked yet. Please check it, and confirm again.")
        except CardsDown:
            problem = in_words("cards")
        except AmountRefused:
            problem = in_words("refused")
        except Refusal:
            problem = _("Nothing is booked yet. Please check your choices, and confirm again.")
    return remember_hold(
        show(request, "order", {"form": form, "problem": problem} | _context(request, booking)), booking
    )


def _order(request: GuestRequest, booking: Booking, form: OrderForm) -> HttpResponse:
    Booking.objects.filter(pk=booking.pk, confirmed_at=None).update(language=formats.language())
    card = online_booking.place_order(
        booking=booking,
        details=form.details(),
        extras=_extras_in(request.POST, booking.reservation.stays.count()),
        way=form.cleaned_data["way"],
        expected_total=form.cleaned_data["expected_total"],
    )
    if card:
        return remember_hold(redirect(stripe_page(card, request.hotel)), booking)
    response = back_to_booking(booking, "done", "booked")
    response.delete_cookie(HOLD_COOKIE, path=reverse("site_home"))
    return response


def _sent_again(request: GuestRequest, booking: Booking) -> HttpResponse:
    """A double click is thanked like the first. A form that was changed after going back is not."""
    form = OrderForm(request.POST)
    is_same = (
        form.is_valid()
        and all(getattr(booking, name) == value for name, value in vars(form.details()).items())
        and form.cleaned_data["expected_total"] == Summary(booking, request.hotel).totals.total
    )
    if is_same:
        return back_to_booking(booking, "done", "booked")
    return back_to_booking(booking, "problem", "booked_before")


def _extras_in(data: QueryDict, rooms: int) -> dict[int, list[int]]:
    return {place: ids_in(data.getlist(f"extras{place}")) for place in range(rooms)}


def _context(request: GuestRequest, booking: Booking) -> dict[str, Any]:
    hotel = request.hotel
    summary = Summary(booking, request.hotel)
    held = online_booking.held_stays(booking)
    data = request.POST if "way" in request.POST else request.GET
    chosen = _extras_in(data, len(summary.rooms))
    if held and "way" in data:
        stay_requests = (
            online_booking.with_extras(stay, chosen[place], hotel) for place, stay in enumerate(held)
        )
        quotes = [
            preview_change(hotel, stay, stay_request, None).proposal.quote
            for stay, stay_request in zip(held, stay_requests, strict=True)
        ]
        summary.rooms = [
            replace(room, quote=quote) for room, quote in zip(summary.rooms, quotes, strict=True)
        ]
    ways = online_booking.ways_for(summary)
    until = held[0].option_until if held else None
    way = data["way"] if data.get("way") in ways else next(iter(ways), "")
    return {
        "step": 2,
        "booking": booking,
        "summary": summary,
        "extras": [(room, _extras_for(room)) for room in summary.rooms],
        "ways": [(name, *_in_words(name, amount, summary), name == way) for name, amount in ways.items()],
        "until": until and formats.clock(until, hotel),
        "seconds_left": until and int((until - timezone.now()).total_seconds()),
    }


def _extras_for(room: Room) -> list[tuple[Any, Decimal, bool]]:
    """Each with what it adds to the total, and whether it is chosen."""
    catalogue = catalogue_of(room.hotel)
    quote = room.quote
    had = {extra.id: extra for extra in quote.extras}
    offered = []
    for extra in (extra for extra in catalogue.extras.values() if extra.is_active and extra.is_online):
        tax = tax_on(catalogue, extra.kind, room.stay.arrival)
        priced = had.get(extra.pk) or PricedExtra(
            extra.pk, extra.name, extra.price, extra.basis, extra.kind, "", tax
        )
        amount = priced.price * sum(quote.quantities(priced).values())
        offered.append(
            (
                extra,
                totals([Line(extra.kind, "", 1, amount, priced.tax)], quote.currency).total,
                extra.pk in had,
            )
        )
    return offered


def _in_words(way: Way, amount: Decimal, summary: Summary) -> tuple[str, str]:
    values = {"amount": formats.money(amount, summary.hotel.currency)}
    rest = _("You pay the rest at the hotel.") if amount < summary.totals.total else ""
    if way == Way.CARD:
        return _("Pay %(amount)s now by card") % values, f"{_('On the next page, with Stripe.')} {rest}"
    if way == Way.TRANSFER and (deposit := summary.booked_deposit):
        by = _("By %(day)s. We send you our bank details.") % {"day": formats.deadline(deposit[0])}
        return _("Pay %(amount)s by bank transfer") % values, f"{by} {rest}"
    return _("Pay at the hotel"), _("Nothing is due now.")
