"""The segment, channel and country that a stay counts under."""

from django.db.models import Expression, Value
from django.db.models.functions import Coalesce, NullIf


def country_of(stay: str = "stay__") -> Expression:
    """The room's own guest counts before the one who booked, and a profile before the booking form."""
    paths = ("guest__country", "country", "reservation__guest__country", "reservation__country")
    countries = [NullIf(f"{stay}{path}", Value("")) for path in paths]
    return Coalesce(*countries, Value(""))


def origin_of(stay: str = "stay__") -> dict[str, Expression]:
    return {
        "segment": Coalesce(f"{stay}reservation__segment", Value("")),
        "channel": Coalesce(f"{stay}reservation__channel", Value("")),
        "country": country_of(stay),
    }
