"""Shorthand for specials."""

from reservations.models import Special


def seven_for_six(**more):
    values = {"name": "7 for 6", "kind": "free_nights", "nights": 7, "paid_nights": 6}
    return Special.objects.create(**values | more)


def early_booking(**more):
    values = {"name": "Early", "kind": "early_booking", "percent": 10, "days_ahead": 10}
    return Special.objects.create(**values | more)


def last_minute(**more):
    values = {"name": "Late", "kind": "last_minute", "percent": 20, "days_ahead": 3}
    return Special.objects.create(**values | more)


def long_stay(**more):
    return Special.objects.create(
        **{"name": "Long", "kind": "long_stay", "percent": 10, "min_stay": 5} | more
    )


def short_stay(**more):
    values = {"name": "Short", "kind": "short_stay", "percent": 20, "max_stay": 2}
    return Special.objects.create(**values | more)
