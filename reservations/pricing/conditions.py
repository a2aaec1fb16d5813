"""What a stay's price depends on besides its rates. A stay keeps a copy of them."""

import json
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from reservations.catalogue import Catalogue
from reservations.child_ages import age_for_pricing
from reservations.models import Promotion, RatePlan
from reservations.pricing.quote import ZERO
from reservations.pricing.stay_request import StayRequest


@dataclass(frozen=True)
class Promoted:
    percent: Decimal
    amount: Decimal
    first_night: date
    last_night: date
    min_stay: int

    @classmethod
    def of(cls, code: Promotion) -> "Promoted":
        first = code.first_night or date.min
        last = code.last_night or date.max
        return cls(code.percent, code.amount, first, last, code.min_stay)

    def applies(self, stay_request: StayRequest, day: date) -> bool:
        return self.first_night <= day <= self.last_night and len(stay_request.priced_days) >= self.min_stay

    def within(self, first: date, last: date) -> "Promoted":
        return replace(self, first_night=max(self.first_night, first), last_night=min(self.last_night, last))


class AgreedPrice(NamedTuple):
    """For one night, in place of the plan's: a block's, or an import's."""

    price: Decimal
    per_person: bool = False
    single_supplement: Decimal = ZERO

    @classmethod
    def from_json(cls, price: str, per_person: bool = False, single_supplement: str = "0") -> "AgreedPrice":
        return cls(Decimal(price), per_person, Decimal(single_supplement))


@dataclass(frozen=True)
class Conditions:
    per_person: bool = False
    included_guests: int = 2
    extra_guest: Decimal = ZERO
    single_supplement: Decimal = ZERO
    day_use_percent: Decimal = Decimal(100)
    included_board: str = ""
    board_prices: dict[str, Decimal] = field(default_factory=dict)
    # Up to which age, and the percentage paid.
    bands: tuple[tuple[int, Decimal], ...] = ()
    promoted: Promoted | None = None
    agreed: dict[date, AgreedPrice] = field(default_factory=dict)
    # An import's prices are whole as they stand: nothing says which taxes are in them.
    is_taxed: bool = True
    # Each night's share of a total that was agreed for the stay.
    total_shares: dict[date, Decimal] = field(default_factory=dict)

    @classmethod
    def of(cls, plan: RatePlan | None, catalogue: Catalogue) -> "Conditions":
        """As they are today."""
        boards = {
            code: board.price for code, board in catalogue.boards.items() if board.is_active or board.price
        }
        owners = [plan.pk, plan.parent_id, None] if plan else [None]
        by_owner = ([band for band in catalogue.bands if band.plan_id == owner] for owner in owners)
        bands = tuple((band.up_to_age, band.percent) for band in next(filter(None, by_owner), []))
        if plan is None:
            return cls(board_prices=boards, bands=bands)
        base = catalogue.base_of(plan)
        included = catalogue.included_board(plan)
        return cls(
            base.per_person,
            base.included_guests,
            base.extra_guest,
            base.single_supplement,
            plan.day_use_percent,
            included.code if included else "",
            boards,
            bands,
        )

    def shares(self, stay_request: StayRequest) -> list[Decimal]:
        """What each guest counts for, the dearest first."""
        percents = (
            next((percent for limit, percent in self.bands if age_for_pricing(age) <= limit), Decimal(100))
            for age in stay_request.child_ages
        )
        return [Decimal(1)] * stay_request.adults + sorted(
            (percent / 100 for percent in percents), reverse=True
        )

    def to_json(self) -> Any:
        plain = asdict(replace(self, agreed={}, total_shares={}))
        plain["agreed"] = [[day, *agreed] for day, agreed in self.agreed.items()]
        plain["total_shares"] = list(self.total_shares.items())
        return json.loads(json.dumps(plain, default=str))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Conditions":
        code = stored["promoted"]
        return cls(
            stored["per_person"],
            stored["included_guests"],
            Decimal(stored["extra_guest"]),
            Decimal(stored["single_supplement"]),
            Decimal(stored["day_use_percent"]),
            stored["included_board"],
            {board: Decimal(price) for board, price in stored["board_prices"].items()},
            tuple((limit, Decimal(percent)) for limit, percent in stored["bands"]),
            code
            and Promoted(
                Decimal(code["percent"]),
                Decimal(code["amount"]),
                date.fromisoformat(code["first_night"]),
                date.fromisoformat(code["last_night"]),
                code["min_stay"],
            ),
            {date.fromisoformat(day): AgreedPrice.from_json(*agreed) for day, *agreed in stored["agreed"]},
            stored["is_taxed"],
            {date.fromisoformat(day): Decimal(share) for day, share in stored.get("total_shares", ())},
        )
