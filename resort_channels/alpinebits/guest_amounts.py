"""A tariff's amounts for one night, rounded, as a cell of the grid and as XML."""

from collections import Counter
from datetime import date
from decimal import Decimal
from enum import Enum, auto

from resort_channels.alpinebits.occupancy import Amounts, Party
from resort_core.money import round_money, smallest_unit

ADULT = "10"
CHILD = "8"


class Obstacle(Enum):
    # A base amount of nothing is invalid, and so is a further guest who lowers the price.
    FREE_OF_CHARGE = auto()
    ROUNDING = auto()


class NightAmounts:
    """A cell reads like "1=95.00 2=70.00 adult=70.00 0-3=0.00 3-18=35.00"."""

    def __init__(self, amounts: Amounts, fewest_adults: int, *, rounds_each_guest: bool) -> None:
        self._amounts = amounts
        self._currency = amounts.tariff.currency
        self._standard = amounts.occupancy.standard
        self._labels = _labels(amounts)
        self._extremes = [] if rounds_each_guest else _extreme_parties(amounts, fewest_adults)
        self._by_rate: dict[tuple[Decimal, date], str | Obstacle] = {}
        self._by_remainders: dict[tuple[Decimal, ...], bool] = {}

    def cell(self, rate: Decimal, night: date) -> str | Obstacle:
        alike = self._amounts.tariff.first_alike[night]
        if (rate, alike) not in self._by_rate:
            self._by_rate[rate, alike] = self._worked_out(rate, alike)
        return self._by_rate[rate, alike]

    def _worked_out(self, rate: Decimal, night: date) -> str | Obstacle:
        exact = self._amounts.at(rate, night)
        rounded = [round_money(amount, self._currency) for amount in exact]
        if min(rounded[: self._standard]) <= 0 or min(rounded) < 0:
            return Obstacle.FREE_OF_CHARGE
        if self._extremes and rounded != exact:
            remainders = tuple(whole - part for whole, part in zip(exact, rounded, strict=True))
            if remainders not in self._by_remainders:
                self._by_remainders[remainders] = self._add_up_to_a_cent(remainders)
            if self._by_remainders[remainders]:
                return Obstacle.ROUNDING
        pairs = zip(self._labels, rounded, strict=True)
        return " ".join([f"{label}={amount}" for label, amount in pairs if label])

    def _add_up_to_a_cent(self, remainders: tuple[Decimal, ...]) -> bool:
        """Resort rounds the sum, half up."""
        half = smallest_unit(self._currency) / 2
        return any(
            not -half <= sum(remainders[place] * times for place, times in charged.items()) < half
            for charged in self._extremes
        )


def _labels(amounts: Amounts) -> list[str]:
    """Empty for an amount that is not sent."""
    bases = [str(guests) for guests in range(1, amounts.occupancy.standard + 1)]
    limits = [age + 1 for age in amounts.ages]
    bands = [f"{lowest}-{limit}" for lowest, limit in zip([0, *limits], limits, strict=False)]
    return [*bases, "adult" if amounts.has_further_adult else "", *bands]


def _extreme_parties(amounts: Amounts, fewest_adults: int) -> list[Counter[int]]:
    """Remainders add up most where all children are of one band."""
    room = amounts.tariff.room
    charged = []
    for adults in range(fewest_adults, room.max_adults + 1):
        charged.append(amounts.charged(Party(adults)))
        for children in range(1, room.max_guests - adults + 1):
            charged += [amounts.charged(Party(adults, (age,) * children)) for age in amounts.ages]
    return charged


def amounts_xml(cell: str) -> str:
    """The content of a `Rate`."""
    bases = []
    further = []
    for entry in cell.split():
        label, _, amount = entry.partition("=")
        if label.isdigit():
            guests = f'NumberOfGuests="{label}" AgeQualifyingCode="{ADULT}"'
            bases.append(f'<BaseByGuestAmt {guests} AmountAfterTax="{amount}"/>')
        else:
            further.append(f'<AdditionalGuestAmount {_who(label)} Amount="{amount}"/>')
    xml = f"<BaseByGuestAmts>{''.join(bases)}</BaseByGuestAmts>"
    return f"{xml}<AdditionalGuestAmounts>{''.join(further)}</AdditionalGuestAmounts>" if further else xml


def _who(label: str) -> str:
    if label == "adult":
        return f'AgeQualifyingCode="{ADULT}"'
    lowest, _, limit = label.partition("-")
    # A lowest age of 0 is invalid.
    from_age = "" if lowest == "0" else f' MinAge="{lowest}"'
    return f'AgeQualifyingCode="{CHILD}"{from_age} MaxAge="{limit}"'
