"""RatePlans messages. Each has one whole plan, or removes one."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from xml.sax.saxutils import quoteattr

import msgspec

from reservations.child_ages import ADULT_AGE
from resort_channels.alpinebits.booking_rules import rule_xml
from resort_channels.alpinebits.guest_amounts import ADULT, CHILD, amounts_xml
from resort_channels.alpinebits.inventory import in_each_language
from resort_channels.alpinebits.occupancy import Occupancy
from resort_channels.alpinebits.protocol import E, Element, serialised
from resort_channels.sending.adapter import Difference, Message
from resort_channels.sending.grid import UNDATED, Grid, Row, Topic, ranges

# The fields of a plan's rows.
HEAD = "plan"
PRICES = "prices"
RULES = "restrictions"

# No other text of a message can read like this, because a "<" in it is escaped.
_RATES_GO_HERE = b"<DatedRates/>"
_RULES_GO_HERE = b"<BookingRules/>"


class Head(msgspec.Struct):
    """What holds for the whole plan."""

    # By language.
    name: dict[str, str]
    currency: str
    per_person: bool
    meal_code: str
    fewest_adults: int
    most_adults: int
    # These two are not written. They are here so that the plan is sent again when they change.
    occupancies: list[Occupancy]
    last_night: date


def plan_messages(difference: Difference, hotel_code: str) -> list[Message]:
    wanted = _by_plan(difference.wanted)
    dropped = _by_plan(difference.dropped)
    messages = []
    for code in dict.fromkeys([*dropped, *_by_plan(difference.changed)]):
        rows = wanted.get(code, {})
        if rows:
            body = _whole_plan(hotel_code, code, rows)
        else:
            currency = difference.on_sale.currency
            removal = E.RatePlan(RatePlanNotifType="Remove", CurrencyCode=currency, RatePlanCode=code)
            body = _message(hotel_code, removal)
        messages.append(Message(Topic.RATES, body, rows, dropped.get(code, {})))
    return messages


def _by_plan(grid: Grid) -> dict[str, Grid]:
    plans: dict[str, Grid] = defaultdict(dict)
    for row, values in grid.items():
        plans[row.plan][row] = values
    return plans


def _message(hotel_code: str, plan: Element) -> bytes:
    return serialised(E.OTA_HotelRatePlanNotifRQ(E.RatePlans(plan, HotelCode=hotel_code), Version="1.000"))


def _whole_plan(hotel_code: str, code: str, rows: Grid) -> bytes:
    """The dated parts can be 50,000 elements, which are written as text in a tenth of the time."""
    head = msgspec.json.decode(str(rows[Row("", code, HEAD)][UNDATED]), type=Head)
    static_rate = E.Rate(
        E.BaseByGuestAmts(E.BaseByGuestAmt(Type="7" if head.per_person else "25")),
        E.MealsIncluded(MealPlanIndicator="true", MealPlanCodes=head.meal_code),
        RateTimeUnit="Day",
        UnitMultiplier="1",
    )
    adults = E.Occupancy(
        AgeQualifyingCode=ADULT,
        MinAge=str(ADULT_AGE),
        MinOccupancy=str(head.fewest_adults),
        MaxOccupancy=str(head.most_adults),
    )
    plan = E.RatePlan(
        E.BookingRules(),
        E.Rates(static_rate, E.DatedRates()),
        E.Offers(E.Offer(E.OfferRules(E.OfferRule(adults, E.Occupancy(AgeQualifyingCode=CHILD))))),
        E.Description(*in_each_language("Text", head.name), Name="title"),
        RatePlanNotifType="New",
        CurrencyCode=head.currency,
        RatePlanCode=code,
    )
    rates = _dated(rows, PRICES, "Rate", "InvTypeCode={}", amounts_xml)
    rules = _dated(rows, RULES, "BookingRule", 'CodeContext="ROOMTYPE" Code={}', rule_xml)
    body = _message(hotel_code, plan)
    body = body.replace(_RULES_GO_HERE, b"<BookingRules>%s</BookingRules>" % rules if rules else b"")
    return body.replace(_RATES_GO_HERE, rates)


def _dated(rows: Grid, field: str, tag: str, room_attributes: str, content: Callable[[str], str]) -> bytes:
    elements = []
    for row, cells in rows.items():
        if row.field == field:
            room = room_attributes.format(quoteattr(row.room)) if row.room else ""
            elements += [
                f'<{tag} {room} Start="{first}" End="{last}">{content(str(cell))}</{tag}>'
                for first, last, cell in ranges(cells)
                if cell
            ]
    return "".join(elements).encode()
