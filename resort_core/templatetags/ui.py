"""Formatting that every template has."""

from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from uuid import uuid4

from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html

from resort_core.countries import country_names, language_names
from resort_core.money import format_money
from resort_core.text import plain_number, plural

register = template.Library()
NOTHING = "–"


@cache
def _icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def icon(name: str) -> str:
    return _icon(name)


@register.simple_tag
def form_key() -> str:
    """For a form that is written by hand, and that its view hands to `once`."""
    return format_html('<input type="hidden" name="key" value="{}">', uuid4())


@register.simple_tag(takes_context=True)
def money(context: template.Context, amount: Decimal | None, whole: bool = False) -> str:
    if amount is None:
        return NOTHING
    return format_money(amount, context["hotel"].currency, whole=whole)


@register.filter
def negated(amount: Decimal) -> Decimal:
    return -amount


@register.filter
def number(value: float | None) -> str:
    return NOTHING if value is None else f"{value:,.0f}"


@register.filter
def signed(count: int) -> str:
    return f"{count:+,}".replace("-", "−") if count else "0"


@register.filter
def change(share: float) -> str:
    # Adding zero turns -0.0 into 0.0.
    return f"{round(share, 3) + 0:+.1%}".replace("-", "−")


@register.filter
def percent(share: float | None, places: int = 0) -> str:
    return NOTHING if share is None else f"{share:.{places}%}"


@register.filter
def points(change: float | None) -> str:
    return NOTHING if change is None else f"{round(change, 1) + 0:+.1f} pts".replace("-", "−")


@register.filter
def count_of(count: int, words: str) -> str:
    """`words` is "room", or "child,children" where an s will not do."""
    return plural(count, *words.split(","))


@register.filter
def country(code: str) -> str:
    return country_names().get(code, code)


@register.filter
def language(code: str) -> str:
    return language_names().get(code, code)


@register.filter
def distance(moment: datetime) -> str:
    return span_to(moment, timezone.now())


@register.filter
def span_to(moment: datetime, other: datetime) -> str:
    """In one unit."""
    span = abs(other - moment)
    if span < timedelta(hours=1):
        return f"{span // timedelta(minutes=1)} min"
    if span < timedelta(hours=48):
        return f"{span // timedelta(hours=1)} h"
    return f"{span.days} days"


@register.filter
def has_passed(moment: datetime) -> bool:
    return moment < timezone.now()


register.filter("plain", plain_number)
