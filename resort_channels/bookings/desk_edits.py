"""A stay takes over only what the portal has changed since its last revision, so the desk's edits stay."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from reservations.catalogue import catalogue_of
from reservations.child_ages import UNKNOWN_AGE
from reservations.pricing.quote import ZERO
from reservations.pricing.stay_request import ANY_ROOM, StayRequest
from reservations.pricing.tax_of_the_night import first_open_night
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.stay_differences import Difference, differences_between
from resort_channels.bookings.amounts import Prices
from resort_channels.bookings.room_quotes import prices_in
from resort_channels.bookings.sold_rooms import SoldRoom
from resort_core.models import Property
from resort_core.money import Money
from resort_core.phrases import Phrase, Plural

# Of a stay that was here before its booking came, only these were surely entered with care.
_TELLING = ("arrival", "departure", "room_type_id")


class StayMerge:
    """`last` is the room as the stay last followed it, if it ever did."""

    def __init__(self, hotel: Property, before: StayAsBooked, last: SoldRoom | None, sold: SoldRoom) -> None:
        self._hotel = hotel
        self._before = before
        self._last = last
        self._sold = sold
        self.current = replace(before.stay_request, child_ages=tuple(sorted(before.stay_request.child_ages)))
        self._own_prices = prices_in(before.quote)

    @cached_property
    def stay_request(self) -> StayRequest:
        """Guests in the house keep their arrival, their room, and the nights that they have slept."""
        wanted = self._wanted
        current = self.current
        if self._before.has_arrived:
            earliest = max(self._hotel.business_date, current.arrival + timedelta(1))
            is_same_type = wanted.room_type_id == current.taken_type_id
            return replace(
                wanted,
                arrival=current.arrival,
                departure=max(wanted.departure, min(earliest, current.departure)),
                upgrade_type_id=None if is_same_type else current.taken_type_id,
            )
        if current.room_id and wanted.taken_type_id != current.taken_type_id:
            return replace(wanted, room_id=ANY_ROOM, is_locked=False)
        return wanted

    @cached_property
    def prices(self) -> Prices:
        first_open = first_open_night(self._before.stay, self._hotel.business_date)
        changed = {night: price for night, price in self._repriced.items() if night >= first_open}
        prices = self._sold.prices | self._own_prices | changed
        return {night: prices[night] for night in self.stay_request.nights if night in prices}

    @property
    def has_other_prices(self) -> bool:
        return self.prices != self._own_prices

    @property
    def asked(self) -> list[Difference | Phrase]:
        """All that the portal wants otherwise."""
        return [*self._differences(self.current, self._wanted), *self._price_change(self._repriced)]

    @property
    def overruled(self) -> list[Difference | Phrase]:
        """What the desk had otherwise, and gives way."""
        names = [name for name in self._changed if self._was_edited(name)]
        if self.current.upgrade_type_id and self.stay_request.taken_type_id != self.current.taken_type_id:
            names.append("upgrade_type_id")
        taken_over = replace(self.current, **{name: getattr(self.stay_request, name) for name in names})
        edited = {night: price for night, price in self.prices.items() if self._was_repriced(night)}
        return [*self._differences(self.current, taken_over), *self._price_change(edited)]

    @property
    def held_back(self) -> list[Difference | Phrase]:
        """What cannot be done to guests in the house."""
        done = self.stay_request
        wanted = replace(done, arrival=self._wanted.arrival, departure=self._wanted.departure)
        in_its_room = replace(done, room_type_id=done.taken_type_id, upgrade_type_id=None)
        wanted = replace(wanted, room_type_id=self._wanted.taken_type_id, upgrade_type_id=None)
        past = {night: price for night, price in self._repriced.items() if self.prices.get(night) != price}
        return [*self._differences(in_its_room, wanted), *self._price_change(past)]

    @cached_property
    def _changed(self) -> dict[str, Any]:
        """What the portal has changed, and the stay has otherwise."""
        had = self._last.details if self._last else {}
        touched = {name: value for name, value in self._sold.details.items() if value != had.get(name)}
        ages = self._sold.child_ages
        if UNKNOWN_AGE in ages and len(ages) == len(self.current.child_ages):
            touched.pop("child_ages", None)
        dates = {"arrival": self.current.arrival, "departure": self.current.departure} | touched
        if dates["arrival"] >= dates["departure"]:
            touched |= {"arrival": self._sold.arrival, "departure": self._sold.departure}
        return {
            name: value for name, value in touched.items() if value not in (None, getattr(self.current, name))
        }

    @cached_property
    def _wanted(self) -> StayRequest:
        """Another room type ends an upgrade."""
        wanted = replace(self.current, **self._changed)
        return replace(wanted, upgrade_type_id=None) if "room_type_id" in self._changed else wanted

    @cached_property
    def _repriced(self) -> Prices:
        had = self._last.prices if self._last else {}
        return {night: price for night, price in self._sold.prices.items() if price != had.get(night)}

    def _was_edited(self, name: str) -> bool:
        if self._last is None:
            return name in _TELLING
        return self._last.details[name] not in (None, getattr(self.current, name))

    def _was_repriced(self, night: date) -> bool:
        if self._last is None:
            return True
        return night in self._last.prices and self._last.prices[night] != self._own_prices.get(night)

    def _differences(self, old: StayRequest, new: StayRequest) -> list[Difference]:
        return list(differences_between(old, new, catalogue_of(self._hotel), self._hotel.currency))

    def _price_change(self, prices: Prices) -> list[Phrase]:
        own = self._own_prices
        nights = [night for night in prices if night in own and prices[night] != own[night]]
        before = Money(sum((own[night] for night in nights), ZERO), self._hotel.currency)
        after = Money(sum((prices[night] for night in nights), ZERO), self._hotel.currency)
        change = Phrase(
            Plural("Price of {count} night {before} → {after}", "Price of {count} nights {before} → {after}"),
            count=len(nights),
            before=before,
            after=after,
        )
        return [] if before == after else [change]
