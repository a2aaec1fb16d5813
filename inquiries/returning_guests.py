"""How often a request's guest has stayed, which marks it as Returning. Only workers import this."""

from collections import defaultdict
from datetime import date

import pandas as pd

from reservations.guest_matching import email_key, has_email, has_phone, phone_key
from reservations.models import Guest, Stay
from resort_core.models import Property

_MOST_KEYS_IN_A_QUERY = 200


def earlier_stay_counts(requests: pd.DataFrame, hotel: Property) -> list[float]:
    """Of guests with the request's e-mail address or phone number."""
    keys_by_request = [
        {key, phone_key(phone, country or hotel.country)} - {""}
        for key, phone, country in zip(requests.guest_key, requests.phone, requests.country, strict=True)
    ]
    departures = _departures_by_key(set().union(*keys_by_request), hotel)
    counts = []
    for keys, asked_on in zip(keys_by_request, requests.received_at.dt.date, strict=True):
        own = set().union(*(departures[key] for key in keys))
        counts.append(float(sum(departure < asked_on for departure in own)))
    return counts


def _departures_by_key(keys: set[str], hotel: Property) -> dict[str, set[date]]:
    stays = Stay.objects.filter(status=Stay.Status.STAYED, reservation__guest__isnull=False)
    if len(keys) <= _MOST_KEYS_IN_A_QUERY:
        numbers = [key for key in keys if key.isdecimal()]
        guests = Guest.objects.filter(has_email(keys) | has_phone(Guest, numbers, hotel.country))
        stays = stays.filter(reservation__guest__in=guests.values("pk"))
    contact = (f"reservation__guest__{name}" for name in ("email", "phone", "country"))
    departures = defaultdict(set)
    for departure, email, phone, country in stays.values_list("departure", *contact).iterator():
        for key in keys & {email_key(email), phone_key(phone, country or hotel.country)}:
            departures[key].add(departure)
    return departures
