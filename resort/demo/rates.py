"""Simulated rates, taxes and policies for a demo."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from decimal import Decimal

from reservations import models
from reservations.pricing.rate_calendar import edit_calendar
from resort_core.models import User

# A room type's code and a night -> its price with breakfast, for two.
PriceList = Callable[[str, date], int]
_WEEKS_PRICED = 60
_BOARD_PRICES = {"BB": 14, "HB": 42, "FB": 64}
_CHEAP_BELOW = 55


def install_tariff(
    prices: PriceList, today: date, details: Mapping[str, Mapping[str, object]], user: User
) -> None:
    for code, values in details.items():
        models.RoomType.objects.filter(code=code).update(**values)
    # Board is taken out of a history's prices, and must leave something of its cheapest nights.
    codes = models.RoomType.objects.values_list("code", flat=True)
    weeks = range(0, 364, 7)
    lowest = min(prices(code, today + timedelta(days)) for code in codes for days in weeks)
    level = 1 if lowest >= _CHEAP_BELOW else lowest / (3 * _CHEAP_BELOW)
    for code, price in _BOARD_PRICES.items():
        models.Board.objects.filter(code=code).update(price=round(price * level), is_active=True)
    since = today - timedelta(days=4 * 365)
    for kind in models.ChargeKind:
        models.TaxRate.objects.create(
            kind=kind, percent=10 if kind in ("lodging", "board") else 22, valid_from=since
        )
    models.CityTax.objects.create(valid_from=since, amount=Decimal("2.50"), exempt_under=14, max_nights=7)
    for age, percent in ((2, 0), (5, 30), (13, 50)):
        models.ChildBand.objects.create(up_to_age=age, percent=percent)
    models.Extra.objects.create(name="Garage", price=12, basis="night")
    models.Extra.objects.create(name="Dog", price=15, basis="night")
    models.Extra.objects.create(name="Spa pass", price=35, basis="person", kind="spa")
    models.Promotion.objects.create(code="WELCOME10", percent=10, min_stay=2)
    _price(_plans(), prices, today, user)


def _plans() -> models.RatePlan:
    flexible = models.RatePlan.objects.get()
    flexible.name = "Flexible"
    flexible.extra_guest = 48
    flexible.single_supplement = -20
    flexible.included_board = models.Board.objects.get(code="BB")
    flexible.cancellation = models.CancellationPolicy.objects.create(
        name="Free until 7 days", free_days=7, fee_percent=70
    )
    flexible.deposit = models.DepositPolicy.objects.create(name="30% within a week")
    flexible.save()
    models.RatePlan.objects.create(
        name="Non-refundable",
        parent=flexible,
        adjust_percent=-12,
        cancellation=models.CancellationPolicy.objects.create(name="Non-refundable"),
        deposit=models.DepositPolicy.objects.create(name="In full", percent=100, due_days=0),
    )
    return flexible


def _price(plan: models.RatePlan, prices: PriceList, today: date, user: User) -> None:
    monday = today - timedelta(today.weekday() + 7)
    rows = [
        models.RateDay(plan=plan, room_type=kind, date=night, price=prices(kind.code, night))
        for kind in models.RoomType.objects.all()
        for night in (monday + timedelta(day) for day in range(7 * _WEEKS_PRICED))
    ]
    models.RateDay.objects.bulk_create(rows, batch_size=500)
    first = monday + timedelta(21)
    last = monday + timedelta(48)
    models.Season.objects.create(name="High season", first_night=first, last_night=last)
    types = list(models.RoomType.objects.all())
    edit_calendar(
        plan=None, types=types, first=first, last=last, weekdays=[4, 5], values={"min_stay": 2}, user=user
    )
