"""Restrictions as booking rules, as far as a portal takes them. A stop-sell is a night without a rate."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from reservations.sales.date_and_party_limits import MAX_NIGHTS
from resort_channels.alpinebits.handshake import ARRIVAL_DAYS, DEPARTURE_DAYS, PLAN_RULES, ROOM_RULES
from resort_channels.sending.on_sale import Tariff

_NO_WEEKDAY = " ".join(f'{day}="0"' for day in ("Mon", "Tue", "Weds", "Thur", "Fri", "Sat", "Sun"))
_DAY = timedelta(1)


class Rule(NamedTuple):
    min_stay: int = 0
    max_stay: int = 0
    no_arrival: bool = False
    no_departure: bool = False

    def as_cell(self) -> str:
        """Such as "min_stay=3 no_departure=1". Empty for a day without restrictions."""
        return " ".join(f"{name}={value:d}" for name, value in zip(self._fields, self, strict=True) if value)

    @classmethod
    def of_cell(cls, cell: str) -> "Rule":
        values = {name: int(value) for name, _, value in (entry.partition("=") for entry in cell.split())}
        return cls._make(values.get(name, 0) for name in cls._fields)


NO_RULE = Rule()


def rules_of(tariff: Tariff) -> dict[date, Rule]:
    rules = {}
    for day, cell in tariff.nights.items():
        min_stay = cell.min_stay if cell.min_stay > 1 else 0
        if min_stay or cell.max_stay or cell.closed_to_arrival or cell.closed_to_departure:
            rules[day] = _plain(
                Rule(min_stay, cell.max_stay, cell.closed_to_arrival, cell.closed_to_departure)
            )
    return rules


def that_bind(rules: dict[date, Rule], open_nights: set[date]) -> dict[date, Rule]:
    """An arrival needs its night open, and a departure the night before. The rest is left out."""
    binding = {}
    for day, rule in rules.items():
        on_arrival = rule if day in open_nights else NO_RULE
        binding[day] = on_arrival._replace(no_departure=rule.no_departure and day - _DAY in open_nights)
    return {day: rule for day, rule in binding.items() if rule != NO_RULE}


def nights_in_the_way(rules: dict[date, Rule], supports: Sequence[str]) -> set[date]:
    """Those to close, so that no stay breaks a rule that the portal does not take."""
    takes_rules = PLAN_RULES in supports or ROOM_RULES in supports
    closed = set()
    for day, rule in rules.items():
        if rule.no_departure and not (takes_rules and DEPARTURE_DAYS in supports):
            closed.add(day - _DAY)
        if not takes_rules and (rule.min_stay or rule.max_stay or rule.no_arrival):
            closed.add(day)
    return closed


def strictest_by_day(of_each_room: Sequence[dict[date, Rule]]) -> dict[date, Rule]:
    days = sorted(set[date]().union(*of_each_room))
    return {day: _strictest([own.get(day, NO_RULE) for own in of_each_room]) for day in days}


def _strictest(rules: Sequence[Rule]) -> Rule:
    return _plain(
        Rule(
            min_stay=max(rule.min_stay for rule in rules),
            max_stay=min((rule.max_stay for rule in rules if rule.max_stay), default=0),
            no_arrival=any(rule.no_arrival for rule in rules),
            no_departure=any(rule.no_departure for rule in rules),
        )
    )


def _plain(rule: Rule) -> Rule:
    """Portals refuse a minimum above the maximum, which the rules of two plans together can give."""
    if rule.no_arrival or 0 < rule.max_stay < rule.min_stay:
        return Rule(no_arrival=True, no_departure=rule.no_departure)
    return rule


def as_supported(rule: Rule, supports: Sequence[str]) -> Rule:
    """Without arrival days, a minimum that no stay can reach keeps arrivals away."""
    if rule.no_arrival and ARRIVAL_DAYS not in supports:
        return Rule(min_stay=MAX_NIGHTS + 1, no_departure=rule.no_departure)
    return rule


def rule_xml(cell: str) -> str:
    """The content of a `BookingRule`."""
    rule = Rule.of_cell(cell)
    lengths = "".join(
        f'<LengthOfStay Time="{nights}" TimeUnit="Day" MinMaxMessageType="{kind}"/>'
        for kind, nights in (("SetMinLOS", rule.min_stay), ("SetMaxLOS", rule.max_stay))
        if nights
    )
    weekdays = "".join(
        f"<{kind}DaysOfWeek {_NO_WEEKDAY}/>"
        for kind, is_closed in (("Arrival", rule.no_arrival), ("Departure", rule.no_departure))
        if is_closed
    )
    xml = f"<LengthsOfStay>{lengths}</LengthsOfStay>" if lengths else ""
    return f"{xml}<DOW_Restrictions>{weekdays}</DOW_Restrictions>" if weekdays else xml
