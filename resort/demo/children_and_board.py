"""A simulated resort's children's prices in its dearer seasons, and a guest of it who dines out."""

from datetime import timedelta
from decimal import Decimal

from reservations.models import ChildBand, Season, Stay
from reservations.pricing.child_price_grid import ChildCell, save_child_prices
from resort.workflows.board_by_night import change_board_by_night
from resort_core.models import User

# By the band's highest age.
_IN_HIGH_SEASON = {2: ChildCell(amount=Decimal(10)), 13: ChildCell(percent=Decimal(70))}


def add_child_prices(user: User) -> None:
    bands = ChildBand.objects.filter(up_to_age__in=_IN_HIGH_SEASON)
    periods = Season.objects.filter(name__in=("High season", "Peak season"))
    for year, name in sorted({(period.price_year, period.name) for period in periods}):
        cells = {(band.pk, name): _IN_HIGH_SEASON[band.up_to_age] for band in bands}
        save_child_prices(year=year, cells=cells, user=user)


def let_a_guest_dine_out(user: User) -> None:
    """The group's first room, on its second evening."""
    stay = Stay.objects.filter(reservation__block__isnull=False, board="HB").earliest("id")
    change_board_by_night(stay=stay, boards={stay.arrival + timedelta(1): "BB"}, user=user)
