"""The grid of age bands by seasons: reading, saving, copying and printing it."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from reservations import catalogue
from reservations.catalogue import Catalogue, catalogue_of
from reservations.lock import locked_hotel
from reservations.models import ChildBand, ChildPrice, RatePlan
from reservations.pricing.child_and_per_person_prices import bands_of
from reservations.pricing.child_seasons import with_lowest_ages
from reservations.pricing.setup_history import recording_setup
from reservations.seasons.years import seasons_of
from resort_core import audit, guest_formats
from resort_core.audit_events import FieldsChanged
from resort_core.models import Property, User
from resort_core.refusals import Refusal

# In place of a season's name: the band's own price, for every night that has no other.
ALL_YEAR = ""


class ChildCell(NamedTuple):
    """One of the two. A season's cell with neither leaves the price for all the year."""

    percent: Decimal | None = None
    amount: Decimal | None = None


def cell_of(band: ChildBand, season: str, year: int, setup: Catalogue) -> ChildCell:
    if season == ALL_YEAR:
        return ChildCell(percent=band.percent) if band.amount is None else ChildCell(amount=band.amount)
    price = setup.child_prices.get((band.pk, season, year))
    return ChildCell(price.percent, price.amount) if price else ChildCell()


def save_child_prices(*, year: int, cells: Mapping[tuple[int, str], ChildCell], user: User) -> None:
    """`cells` are those that change, by the band's id and the season's name."""
    with locked_hotel() as hotel, recording_setup(hotel, user):
        bands = ChildBand.objects.in_bulk()
        seasons = {ALL_YEAR, *(season.name for season in seasons_of(catalogue_of(hotel).seasons, year))}
        if any(band_id not in bands or season not in seasons for band_id, season in cells):
            raise Refusal("child_grid_outdated", "An age band or a season was deleted in the meantime.")
        for (band_id, season), cell in cells.items():
            _write(bands[band_id], season, year, cell)
        for band_id in dict.fromkeys(band_id for band_id, _season in cells):
            audit.record(bands[band_id], FieldsChanged(["prices"]), user=user)


def _write(band: ChildBand, season: str, year: int, cell: ChildCell) -> None:
    if season == ALL_YEAR:
        # Beside a fixed amount, the percentage still prices further board.
        band.percent = band.percent if cell.percent is None else cell.percent
        band.amount = cell.amount
        band.save(update_fields=["percent", "amount"])
    elif cell == ChildCell():
        ChildPrice.objects.filter(band=band, season=season, year=year).delete()
    else:
        ChildPrice.objects.update_or_create(band=band, season=season, year=year, defaults=cell._asdict())


def copy_child_prices(from_year: int, to_year: int, adjust: Callable[[Decimal], Decimal]) -> None:
    """A step of copying a year, inside `recording_setup`. Amounts are adjusted, and percentages stay."""
    cells = {
        (price.band_id, price.season): ChildCell(price.percent, price.amount)
        for price in ChildPrice.objects.filter(year=from_year)
    }
    ChildPrice.objects.filter(year=to_year).delete()
    # A child who is free stays free, whatever the rounding.
    ChildPrice.objects.bulk_create(
        ChildPrice(
            band_id=band, season=season, year=to_year, percent=percent, amount=amount and adjust(amount)
        )
        for (band, season), (percent, amount) in cells.items()
    )
    catalogue.changed()


def rename_season(old: str, new: str, year: int | None = None) -> None:
    """A step, inside `recording_setup`. Without a year, in all years. Its prices replace the new name's."""
    prices = ChildPrice.objects.filter(year=year) if year else ChildPrice.objects.all()
    for price in prices.filter(season=old).exclude(season=new):
        prices.filter(band=price.band_id, season=new, year=price.year).delete()
        price.season = new
        price.save(update_fields=["season"])


def child_price_rows(
    hotel: Property, plan: RatePlan, seasons: Sequence[tuple[str, int]]
) -> list[tuple[str, list[str]]]:
    """For the printed price list, in the active language: each band, and its price by name and year."""
    setup = catalogue_of(hotel)
    rows = []
    for from_age, band in with_lowest_ages(bands_of(plan, setup)):
        all_year = cell_of(band, ALL_YEAR, 0, setup)
        cells = [cell_of(band, name, year, setup) for name, year in seasons]
        prices = [_in_words(all_year if cell == ChildCell() else cell, hotel.currency) for cell in cells]
        rows.append((_ages_in_words(from_age, band.up_to_age), prices))
    return rows


def _ages_in_words(from_age: int, up_to_age: int) -> str:
    if from_age == up_to_age:
        return _("Children aged %(age)s") % {"age": up_to_age}
    return _("Children aged %(first)s to %(last)s") % {"first": from_age, "last": up_to_age}


def _in_words(cell: ChildCell, currency: str) -> str:
    if cell.amount:
        return guest_formats.money(cell.amount, currency)
    if cell.percent:
        return _("%(percent)s%% of the adult price") % {"percent": guest_formats.number(cell.percent)}
    return _("free")
