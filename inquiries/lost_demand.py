"""The requests for which there was no room, for the price recommendations. Only workers import this."""

from django.db.models import Count, Q
from django.utils import timezone

from forecasting.recommendations.price_input.turned_away import LostDemand
from inquiries.models import Inquiry
from inquiries.queue import OPEN_FOR
from inquiries.request_value import rooms_for_adults
from inquiries.scoring.assumed_rate import base_rate_of
from resort_core.business_date import business_dates
from resort_core.models import Property

# Closed as "We were full", or marked as sold out and never given another reason.
_WAS_FULL = Q(lost_because=Inquiry.Loss.SOLD_OUT) | Q(is_sold_out=True, lost_because="")


def lost_requests(hotel: Property) -> list[LostDemand]:
    """A guest who asked twice for a stay counts once, and one who got a room after all does not."""
    requests = Inquiry.objects.filter(kind=Inquiry.Kind.REQUEST)
    booked = requests.exclude(booked_at=None).values_list("pk", "repeats")
    counted = {repeats or pk for pk, repeats in booked}
    chance = _share_booked()
    date_of = business_dates(hotel)
    unmet = requests.filter(_WAS_FULL)
    rows = unmet.order_by("received_at", "pk").values_list(
        "pk", "repeats", "arrival", "departure", "adults", "received_at"
    )
    lost = []
    for pk, repeats, arrival, departure, adults, received_at in rows:
        if arrival and departure and (repeats or pk) not in counted:
            counted.add(repeats or pk)
            asked_on = min(date_of(received_at), hotel.business_date)
            lost.append(LostDemand(arrival, departure, asked_on, chance * rooms_for_adults(adults)))
    return lost


def _share_booked() -> float:
    """Of the requests that have had their time, and for which there was a room."""
    kinds = [Inquiry.Kind.REQUEST, Inquiry.Kind.BOOKING]
    settled = Inquiry.objects.filter(kind__in=kinds, received_at__lte=timezone.now() - OPEN_FOR)
    counts = settled.exclude(_WAS_FULL).aggregate(bookings=Count("booked_at"), requests=Count("pk"))
    return base_rate_of(**counts)
