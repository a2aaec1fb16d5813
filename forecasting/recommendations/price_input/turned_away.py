"""The requests and searches for which there was no room, or which a restriction kept from one."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from django.db.models import Exists, Min, OuterRef, Sum

from forecasting.methods.prices.sales_record import TurnedAway
from online.models import SiteSearch
from online.models.bookings import CHANNEL
from reservations.models import Night, Stay
from resort_core.dates import YEAR

_Outcome = SiteSearch.Outcome
# A closed house, or a party that fits no room, is no demand that another price could have met.
_REFUSALS = (_Outcome.SOLD_OUT, _Outcome.MINIMUM_STAY, _Outcome.RESTRICTED)
# With no history, one search in fifty is taken to book. That guess weighs as much as 200 searches.
_PRIOR = 0.02
_PRIOR_WEIGHT = 200
# A visitor's search for a whole season is no booking that was lost.
_MOST_NIGHTS = 28


class LostDemand(NamedTuple):
    arrival: date
    departure: date
    asked_on: date
    # Those asked for, times the chance that they would have been booked.
    rooms: float


def turned_away(requests: Sequence[LostDemand], first: date, today: date) -> TurnedAway:
    """The requests belong to a higher package, so the caller brings them."""
    lost = [
        demand
        for demand in (*requests, *_refused_searches(first, today))
        if demand.arrival >= first and 0 < (demand.departure - demand.arrival).days <= _MOST_NIGHTS
    ]
    return TurnedAway(
        arrival=np.array([demand.arrival.toordinal() for demand in lost], dtype=np.int64),
        nights=np.array([(demand.departure - demand.arrival).days for demand in lost], dtype=np.int64),
        asked_on=np.array([demand.asked_on.toordinal() for demand in lost], dtype=np.int64),
        rooms=np.array([demand.rooms for demand in lost], dtype=float),
    )


def _refused_searches(first: date, today: date) -> list[LostDemand]:
    searches = SiteSearch.objects.filter(arrival__gte=first, outcome__in=_REFUSALS, is_repeat=False)
    stay_and_day = ("arrival", "departure", "business_date")
    rows = searches.order_by(*stay_and_day).values_list(*stay_and_day).annotate(Sum("rooms"))
    share = _share_of_searches_booked(today - YEAR)
    return [LostDemand(arrival, departure, day, rooms * share) for arrival, departure, day, rooms in rows]


def _share_of_searches_booked(since: date) -> float:
    """Of the rooms that were searched for and found, drawn towards the guess while they are few."""
    found = SiteSearch.objects.filter(business_date__gte=since, outcome__in=SiteSearch.FOUND, is_repeat=False)
    counted = found.aggregate(rooms=Sum("rooms", default=0), first=Min("business_date"))
    # Bookings from before the first search on record have no search to be held against.
    booked = Stay.objects.filter(
        reservation__channel=CHANNEL, reservation__booked_on__gte=counted["first"] or date.max
    ).filter(Exists(Night.objects.filter(stay=OuterRef("pk"), held_until=None)))
    rooms = counted["rooms"]
    return float((min(booked.count(), rooms) + _PRIOR * _PRIOR_WEIGHT) / (rooms + _PRIOR_WEIGHT))
