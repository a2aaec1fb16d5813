"""Step one: dates, and the choice of rooms."""

import uuid
from collections import defaultdict
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from online import formats, visitor_limits
from online.booking_summary import cancelling_in_words, nights_in_words, party_in_words
from online.guest_links import booking_with
from online.models import Booking
from online.party_splits import in_empty_house, in_free_rooms
from online.room_search import Party, Pick, RoomOffer, Search, Shop, nearest_dates
from reservations.catalogue import catalogue_of
from reservations.models import Photo
from resort.site.forms.search import SearchForm, pick_text, picks_in, query_of
from resort.site.pages import GuestRequest, address, guest_page, show
from resort.site.price_calendar import price_calendar
from resort.workflows import online_booking
from resort_core.forms.base import DayField
from resort_core.text import printable

# Lets a visitor who goes back choose again without competing with their own hold.
HOLD_COOKIE = "resort_hold"
_FEW_LEFT = 3


@guest_page()
def search_page(request: GuestRequest) -> HttpResponse:
    return _search_page(
        request, SearchForm(hotel=request.hotel, site=request.setup, initial=request.GET.dict())
    )


@guest_page()
def calendar_part(request: GuestRequest) -> HttpResponse:
    return show(request, "calendar", _calendar(request))


@guest_page()
def rooms_page(request: GuestRequest) -> HttpResponse:
    form = SearchForm(request.GET, hotel=request.hotel, site=request.setup)
    if not form.is_valid():
        return _search_page(request, form)
    search = form.search()
    problem = ""
    picks = picks_in(request.GET.getlist("pick"))[: len(search.parties) - 1]
    if chosen := picks_in(request.POST.getlist("pick"))[:1]:
        if len(picks) + 1 < len(search.parties):
            return redirect(
                address("site_rooms", query=query_of(search) | {"pick": list(map(pick_text, picks + chosen))})
            )
        try:
            return _hold(request, search, picks + chosen)
        except online_booking.Gone:
            problem = _("We are sorry: that room has just been taken. This is what is free now.")
        except visitor_limits.TooMany:
            problem = _(
                "We cannot hold more rooms online just now. Please ask us for an offer, or try again later."
            )
        picks = []
    return show(request, "rooms", {"problem": problem} | _results(request, search, picks))


def own_hold(request: GuestRequest) -> Booking | None:
    token = printable(request.COOKIES.get(HOLD_COOKIE, ""))
    booking = booking_with(token, request.hotel) if token else None
    return booking if online_booking.held_stays(booking) else None


def remember_hold(response: HttpResponse, booking: Booking) -> HttpResponse:
    response.set_cookie(
        HOLD_COOKIE,
        booking.token,
        max_age=2 * 3600,
        path=reverse("site_home"),
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _search_page(request: GuestRequest, form: SearchForm) -> HttpResponse:
    return show(request, "search", {"form": form, "held": own_hold(request), "step": 1} | _calendar(request))


def _calendar(request: GuestRequest) -> dict[str, Any]:
    form = SearchForm(request.GET, hotel=request.hotel, site=request.setup)
    form.is_valid()
    try:
        around = DayField().clean(request.GET.get("month") or request.GET.get("arrival"))
    except forms.ValidationError:
        around = date.min
    party: Party = form.parties[0]
    parties = in_empty_house(request.hotel, [party], request.setup.max_rooms) or (party,)
    return {
        "calendar": price_calendar(request.hotel, around, parties),
        "calendar_party": " + ".join(party_in_words(*share) for share in parties),
    }


def _hold(request: GuestRequest, search: Search, picks: list[Pick]) -> HttpResponse:
    sent = request.POST.get("key", "")
    booking = online_booking.hold(
        search=search,
        picks=picks,
        language=formats.language(),
        origin=request.build_absolute_uri("/").rstrip("/"),
        visitor=request.visitor,
        key=uuid.uuid5(uuid.NAMESPACE_URL, f"{request.visitor}{sent}{search}{picks}")
        if len(sent) >= 32
        else None,
        instead_of=own_hold(request),
    )
    return remember_hold(redirect(address("site_checkout", booking.token)), booking)


def _results(request: GuestRequest, search: Search, picks: list[Pick]) -> dict[str, Any]:
    hotel = request.hotel
    held = own_hold(request)
    shop = Shop(hotel, search.arrival, search.departure, online_booking.held_stays(held))
    chosen = [
        price
        for party, pick in zip(search.parties, picks, strict=False)
        if (price := shop.price(search, party, pick))
    ]
    offers = shop.offers(search, picks) if len(chosen) == len(picks) else []
    if picks and not offers:
        chosen = []
        picks = []
        offers = shop.offers(search)
    asked = search
    if not offers and (spread := in_free_rooms(shop, search, request.setup.max_rooms)):
        search = spread
        offers = shop.offers(search)
    query = query_of(search)
    photos = defaultdict(list)
    for pk, type_id in Photo.objects.order_by("id").values_list("id", "room_type"):
        photos[type_id].append(pk)
    context: dict[str, Any] = {
        "step": 1,
        "held": held,
        "search": search,
        "is_spread": search != asked,
        "dates": dates_in_words(search),
        "parties": [party_in_words(*party) for party in search.parties],
        "chosen": [
            (catalogue_of(hotel).types[price.proposal.stay_request.room_type_id], price.total)
            for price in chosen
        ],
        "cards": [_card(request, offer, photos[offer.room_type.pk]) for offer in offers],
        "is_code_unused": search.code
        and offers
        and not any(p.usual for o in offers for _plan, prices in o.plans for p in prices),
        "key": uuid.uuid4().hex,
        "here": address("site_rooms", query=query | {"pick": list(map(pick_text, picks))}),
        "start_again": address("site_rooms", query=query),
        "change": address("site_search", query=query),
        "ask": address("site_request", query=query),
    }
    if not offers or search != asked:
        context |= _other_dates(request, shop, asked, has_rooms=bool(offers))
    return context


def _other_dates(request: GuestRequest, shop: Shop, asked: Search, *, has_rooms: bool) -> dict[str, Any]:
    """Beside rooms that are proposed, only dates on which the guests need not be spread."""
    parties = in_empty_house(request.hotel, asked.parties, request.setup.max_rooms)
    if not parties:
        reason = _(
            "Each room needs an adult, and the rooms that can be booked online do not sleep all of you. "
            "Please ask us for an offer."
        )
        return {"reason": reason}
    if has_rooms and parties != asked.parties:
        return {}
    others = nearest_dates(request.hotel, replace(asked, parties=parties), request.setup.max_nights)
    return {
        "others": [
            (dates_in_words(other), price, address("site_rooms", query=query_of(other)))
            for other, price in others
        ],
        "others_are_one_room": len(parties) == 1,
        "reason": too_short(shop, asked),
    }


def too_short(shop: Shop, search: Search) -> str:
    if (fewest := shop.shortest_stay(search)) <= len(search.nights):
        return ""
    return _("For an arrival on that day, the shortest stay is %(nights)s.") % {
        "nights": nights_in_words(fewest)
    }


def dates_in_words(search: Search) -> str:
    return f"{formats.span(search.arrival, search.departure)}, {nights_in_words(len(search.nights))}"


def _card(request: GuestRequest, offer: RoomOffer, photos: list[int]) -> dict[str, Any]:
    hotel = request.hotel
    plans = []
    for plan, prices in offer.plans:
        first = prices[0].proposal
        terms = first.terms
        percent = Decimal(first.terms.deposit_percent)
        paying = (
            _("Pay at the hotel.")
            if not percent
            else _("Payment in advance.")
            if percent == 100
            else _("Deposit of %(percent)s%%.") % {"percent": formats.number(percent)}
        )
        rows = []
        for price in prices:
            stay_request = price.proposal.stay_request
            board = formats.own_text(catalogue_of(hotel).board_name(stay_request.board) or "Room only", hotel)
            rows.append(
                (pick_text(Pick(stay_request.room_type_id, plan.pk, stay_request.board)), board, price)
            )
        cancelling = cancelling_in_words(
            terms, first.stay_request.arrival, first.quote, hotel.business_date, with_amount=False
        )
        is_free = not terms.fee_on(hotel.business_date, first.stay_request.arrival, first.quote)
        plans.append(
            {"plan": plan, "rows": rows, "cancelling": cancelling, "is_free": is_free, "paying": paying}
        )
    return {
        "type": offer.room_type,
        "photos": photos,
        "plans": plans,
        "left": offer.left if offer.left <= _FEW_LEFT else 0,
    }
