"""Stays that should have arrived or left before today. They stay as they are until staff resolve them."""

from datetime import date

from django.db.models import Q, QuerySet

from reservations.models import Stay
from reservations.stay_lists import listed_stays


def is_overdue(today: date) -> Q:
    has_not_arrived = Q(status=Stay.Status.CONFIRMED, arrival__lt=today)
    has_not_left = Q(status=Stay.Status.IN_HOUSE, departure__lt=today)
    return has_not_arrived | has_not_left


def overdue_stays(today: date) -> QuerySet[Stay]:
    return listed_stays().filter(is_overdue(today)).order_by("arrival", "id")
