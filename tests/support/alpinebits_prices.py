"""Prices a stay from an AlpineBits rate plan as a portal does, in exact fractions. It uses none of Resort."""

import math
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

WEEKDAYS = ("Mon", "Tue", "Weds", "Thur", "Fri", "Sat", "Sun")


class Category(NamedTuple):
    code: str
    least: int
    standard: int
    most: int
    most_children: int | None = None


class NotSold(Exception):
    """Its argument names the step that failed."""


def portal_price(plan, category, *, arrival, departure, adults, child_ages=(), booked_on):
    """`plan` is a RatePlan element."""
    nights = [arrival + timedelta(offset) for offset in range((departure - arrival).days)]
    guests = adults + len(child_ages)
    _require(category.least <= guests <= category.most, "occupancy")
    _check_offer_rule(plan, nights, departure, adults, child_ages, booked_on)

    full_payers = category.standard
    if category.most_children is not None:
        full_payers = min(full_payers, category.most - category.most_children)
    children = sorted(child_ages)
    while adults < full_payers and children:
        children.pop()
        adults += 1
    children = _paying(plan, children)

    _check_booking_rules(plan, category, nights, departure)
    prices = {night: _rate(plan, category, night, adults, children, guests) for night in nights}
    free = _free_nights(plan, nights)
    total = sum(price for night, price in prices.items() if night not in free)
    total += _supplements(plan, category, nights, free, adults + len(children))
    return Decimal(math.floor(total * 100 + Fraction(1, 2))).scaleb(-2)


def _require(condition, step):
    if not condition:
        raise NotSold(step)


def _all(element, path):
    return element.findall("/".join(f"{{*}}{name}" for name in path.split("/")))


def _within(element, value, lowest, highest):
    return float(element.get(lowest, 0)) <= value <= float(element.get(highest, math.inf))


def _has_age(element, age):
    return int(element.get("MinAge", 0)) <= age < int(element.get("MaxAge", 999))


def _covers(element, day):
    start = element.get("Start")
    return start is not None and date.fromisoformat(start) <= day <= date.fromisoformat(element.get("End"))


def _allows_length(rule, length, shortest, longest):
    limits = {
        each.get("MinMaxMessageType"): float(each.get("Time")) for each in _all(rule, "LengthsOfStay/*")
    }
    return limits.get(shortest, 0) <= length <= limits.get(longest, math.inf)


def _allows_day(rule, kind, day):
    listed = _all(rule, f"DOW_Restrictions/{kind}DaysOfWeek")
    return all(each.get(WEEKDAYS[day.weekday()], "1") in ("1", "true") for each in listed)


def _check_offer_rule(plan, nights, departure, adults, child_ages, booked_on):
    rule = _all(plan, "Offers/Offer/OfferRules/OfferRule")[0]
    groups = {each.get("AgeQualifyingCode"): each for each in _all(rule, "Occupancy")}
    for age in child_ages:
        _require(age < int(groups["10"].get("MinAge", 0)), "child-age")
        _require("8" in groups and _has_age(groups["8"], age), "child-age")
    counts = {"10": adults, "8": len(child_ages)}
    ahead = (nights[0] - booked_on).days
    offsets = {name: value.strip("PD") for name, value in rule.items()}
    checks = [
        *(_within(group, counts[code], "MinOccupancy", "MaxOccupancy") for code, group in groups.items()),
        _allows_length(rule, len(nights), "SetMinLOS", "SetMaxLOS"),
        _allows_day(rule, "Arrival", nights[0]),
        _allows_day(rule, "Departure", departure),
        _within(offsets, ahead, "MinAdvancedBookingOffset", "MaxAdvancedBookingOffset"),
    ]
    _require(all(checks), "offer-rule")


def _paying(plan, children):
    for guest in _all(plan, "Offers/Offer/Guests/Guest"):
        young = sum(age < int(guest.get("MaxAge")) for age in children)
        if young >= int(guest.get("MinCount")):
            return children[min(young, int(guest.get("LastQualifyingPosition"))) :]
    return children


def _check_booking_rules(plan, category, nights, departure):
    length = len(nights)
    for rule in _all(plan, "BookingRules/BookingRule"):
        if rule.get("Code", category.code) != category.code:
            continue
        has_a_night = any(_covers(rule, night) for night in nights)
        checks = []
        if has_a_night:
            checks += [each.get("Status") != "Close" for each in _all(rule, "RestrictionStatus")]
        if _covers(rule, nights[0]):
            checks.append(_allows_length(rule, length, "SetMinLOS", "SetMaxLOS"))
            checks.append(_allows_day(rule, "Arrival", nights[0]))
        if _covers(rule, departure):
            checks.append(_allows_day(rule, "Departure", departure))
        if has_a_night or _covers(rule, departure):
            checks.append(_allows_length(rule, length, "SetForwardMinStay", "SetForwardMaxStay"))
        _require(all(checks), "booking-rule")


def _rate(plan, category, night, adults, children, guests):
    static, *dated = _all(plan, "Rates/Rate")
    rate = _first(each for each in dated if each.get("InvTypeCode") == category.code and _covers(each, night))
    in_base = min(adults, category.standard)
    is_per_person = _all(static, "BaseByGuestAmts/*")[0].get("Type") == "7"
    number = min(guests, category.standard) if is_per_person else in_base
    base = _first(
        each for each in _all(rate, "BaseByGuestAmts/*") if int(each.get("NumberOfGuests")) == number
    )
    price = Fraction(base.get("AmountAfterTax")) * (in_base if is_per_person else 1)
    further = _all(rate, "AdditionalGuestAmounts/*")
    for _ in range(adults - in_base):
        price += Fraction(
            _first(each for each in further if each.get("AgeQualifyingCode") == "10").get("Amount")
        )
    for age in children:
        band = _first(
            each for each in further if each.get("AgeQualifyingCode") == "8" and _has_age(each, age)
        )
        price += Fraction(band.get("Amount"))
    return price / int(static.get("UnitMultiplier", 1))


def _first(elements):
    found = next(elements, None)
    _require(found is not None, "no-rate")
    return found


def _free_nights(plan, nights):
    if _all(plan, "Rates/Rate")[0].get("UnitMultiplier", "1") != "1":
        return []
    for discount in _all(plan, "Offers/Offer/Discount"):
        required = int(discount.get("NightsRequired", 0))
        if 0 < required <= len(nights):
            free = int(discount.get("NightsDiscounted"))
            if discount.get("DiscountPattern") is None:
                return nights[-free:]
            return [night for place, night in enumerate(nights) if place % required >= required - free]
    return []


def _supplements(plan, category, nights, free, persons):
    entries = _all(plan, "Supplements/Supplement")
    total = 0
    for static in entries:
        if static.get("MandatoryIndicator") not in ("1", "true"):
            continue
        own = [each for each in entries if each.get("InvCode") == static.get("InvCode")]
        weekdays = _prerequisite(static, "ALPINEBITSDOW") or "1111111"
        amounts = {}
        for night in nights:
            covering = [
                Fraction(each.get("Amount", 0))
                for each in own
                if _covers(each, night) and _prerequisite(each, "ROOMTYPE") in (None, category.code)
            ]
            if covering and weekdays[night.weekday()] == "1":
                amounts[night] = sum(covering)
        kind = static.get("ChargeTypeCode")
        times = persons if kind in ("20", "21") else 1
        if kind in ("1", "19", "21"):
            total += times * sum(amount for night, amount in amounts.items() if night not in free)
        elif kind == "24":
            total += next(iter(amounts.values()), 0)
        else:
            total += times * Fraction(sum(amounts.values())) / len(nights)
    return total


def _prerequisite(supplement, kind):
    listed = _all(supplement, "PrerequisiteInventory")
    return next((each.get("InvCode") for each in listed if each.get("InvType") == kind), None)
