"""Simulated rates, taxes and policies for a demo."""

from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from itertools import product, starmap
from typing import TypeVar

from django.db.models import Model

from reservations import models
from reservations.pricing.rate_calendar import edit_calendar
from reservations.setup.changes import save_item
from reservations.setup.usual_tax_rates import create_usual_tax_rates
from resort.demo.seasons import PriceList, install_seasons
from resort_core.models import User

_Item = TypeVar("_Item", bound=Model)
_BOARD_PRICES = {"BB": 14, "HB": 42, "FB": 64}
# On lodging and board, and on the rest.
TAX_RATES = {"IT": (10, 22), "AT": (10, 20), "DE": (7, 19)}
_CHEAP_BELOW = 55


def install_tariff(
    prices: PriceList, today: date, details: Mapping[str, Mapping[str, object]], user: User
) -> None:
    for room_type in models.RoomType.objects.filter(code__in=details):
        _change(room_type, user, **details[room_type.code])
    _price_boards(prices, today, user)
    _add_taxes(today)
    for age, percent in ((2, 0), (5, 30), (13, 50)):
        _add(models.ChildBand(up_to_age=age, percent=percent), user)
    _add(models.Extra(name="Garage", price=12, basis="night"), user)
    _add(models.Extra(name="Dog", price=15, basis="night"), user)
    _add(models.Extra(name="Spa pass", price=35, basis="person", kind="spa"), user)
    _add(models.Promotion(code="WELCOME10", percent=10, min_stay=2), user)
    _add_specials(user)
    flexible = _add_plans(user)
    last_weeks_monday = today - timedelta(today.weekday() + 7)
    install_seasons(flexible, prices, last_weeks_monday, user)
    _restrict_weekends(last_weeks_monday + timedelta(21), last_weeks_monday + timedelta(48), user)


def _add(item: _Item, user: User) -> _Item:
    save_item(item, changed=(), user=user)
    return item


def _change(item: Model, user: User, **values: object) -> None:
    for name, value in values.items():
        setattr(item, name, value)
    save_item(item, changed=list(values), user=user)


def _price_boards(prices: PriceList, today: date, user: User) -> None:
    """Board is taken out of a history's prices, and must leave something of its cheapest nights."""
    codes = models.RoomType.objects.values_list("code", flat=True)
    one_night_a_week = [today + timedelta(days) for days in range(0, 364, 7)]
    lowest = min(starmap(prices, product(codes, one_night_a_week)))
    level = 1 if lowest >= _CHEAP_BELOW else lowest / (3 * _CHEAP_BELOW)
    for board in models.Board.objects.filter(code__in=_BOARD_PRICES):
        _change(board, user, price=round(_BOARD_PRICES[board.code] * level), is_active=True)


def _add_taxes(today: date) -> None:
    since = today - timedelta(days=4 * 365)
    if not models.TaxRate.objects.exists():
        create_usual_tax_rates("IT")
    models.CityTax.objects.create(valid_from=since, amount=Decimal("2.50"), exempt_under=14, max_nights=7)


def _add_specials(user: User) -> None:
    kinds = models.Special.Kind
    _add(models.Special(name="7 nights for 6", kind=kinds.FREE_NIGHTS, nights=7, paid_nights=6), user)
    _add(models.Special(name="Early booking", kind=kinds.EARLY_BOOKING, percent=8, days_ahead=120), user)
    _add(models.Special(name="Long stay", kind=kinds.LONG_STAY, percent=12, min_stay=10), user)


def _add_plans(user: User) -> models.RatePlan:
    """Returns the one that has prices of its own."""
    flexible = models.RatePlan.objects.get()
    free_at_first = models.CancellationPolicy(
        name="Free until 7 days", free_days=7, steps=[[3, "40"]], fee_percent=70
    )
    _change(
        flexible,
        user,
        name="Flexible",
        extra_guest=48,
        single_supplement=-20,
        included_board=models.Board.objects.get(code="BB"),
        cancellation=_add(free_at_first, user),
        deposit=_add(models.DepositPolicy(name="30% within a week"), user),
    )
    non_refundable = models.RatePlan(
        name="Non-refundable",
        parent=flexible,
        adjust_percent=-12,
        cancellation=_add(models.CancellationPolicy(name="Non-refundable"), user),
        deposit=_add(models.DepositPolicy(name="In full", percent=100, due_days=0), user),
    )
    _add(non_refundable, user)
    return flexible


def _restrict_weekends(first: date, last: date, user: User) -> None:
    """A minimum stay for those who come on a Friday or a Saturday."""
    types = list(models.RoomType.objects.all())
    edit_calendar(
        plan=None, types=types, first=first, last=last, weekdays=[4, 5], values={"min_stay": 2}, user=user
    )
