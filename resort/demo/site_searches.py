"""Simulated visitors' searches on the booking site, each with what it really finds today."""

from datetime import date, timedelta
from random import Random

from django.utils import translation

from online.models import SiteSearch, SiteSettings
from online.room_search import Party, Search, Shop
from online.searches.nothing_found import why_nothing
from online.searches.record import record_search
from resort.demo.simulated_stays import weighted_choice
from resort_core.models import Property

_SEARCHES = 120
_MOST_DAYS_AHEAD = 90
_NIGHTS = {1: 3, 2: 3, 3: 3, 4: 2, 7: 3}
_PARTIES = {Party(1): 2, Party(2): 10, Party(2, (7,)): 3, Party(2, (4, 9)): 3}
_LANGUAGES = {"de": 5, "it": 3, "en": 2}


def add_site_searches(hotel: Property) -> None:
    random = Random(4)
    today = hotel.business_date
    shop = Shop(hotel, today, today + timedelta(_MOST_DAYS_AHEAD + max(_NIGHTS)))
    max_rooms = SiteSettings.current().max_rooms
    for visitor in range(_SEARCHES):
        search = _invent_search(random, today)
        offers = shop.offers(search)
        outcome = SiteSearch.Outcome.OFFERED if offers else why_nothing(hotel, shop, search, max_rooms)
        with translation.override(weighted_choice(random, _LANGUAGES)):
            record_search(hotel, search, outcome, offers, visitor=f"simulated {visitor}")


def _invent_search(random: Random, today: date) -> Search:
    days_ahead = 1 + int(random.expovariate(1 / 25)) % _MOST_DAYS_AHEAD
    arrival = today + timedelta(days_ahead)
    departure = arrival + timedelta(weighted_choice(random, _NIGHTS))
    return Search(arrival, departure, (weighted_choice(random, _PARTIES),))
