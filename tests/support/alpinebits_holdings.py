"""What an AlpineBits portal holds, and the rules beyond the schema by which it refuses a message."""

from collections import defaultdict
from datetime import date, timedelta

from tests.support.alpinebits_prices import Category, NotSold, portal_price


class Refused(Exception):
    pass


def require(condition, cause):
    if not condition:
        raise Refused(cause)


def _days(element):
    first = date.fromisoformat(element.get("Start"))
    last = date.fromisoformat(element.get("End"))
    require(first <= last, "Start is after End")
    return [first + timedelta(offset) for offset in range((last - first).days + 1)]


class Holdings:
    """Each message is taken whole or not at all. `supports` are the capabilities that were agreed for it."""

    def __init__(self):
        # None until the first Inventory. Until then any code is taken.
        self.categories = None
        self.names = {}
        self.room_numbers = {}
        self.counts = {}
        self.plans = {}

    def free(self, room, night):
        return self.counts.get((room, night), 0)

    def price(self, plan, room, arrival, nights=1, adults=2, child_ages=()):
        """Of the whole stay, whether or not a room is free. None if it is not sold."""
        if plan not in self.plans or room not in self.categories:
            return None
        stay = {"arrival": arrival, "departure": arrival + timedelta(nights), "booked_on": arrival}
        try:
            return portal_price(
                self.plans[plan], self.categories[room], adults=adults, child_ages=child_ages, **stay
            )
        except NotSold:
            return None

    def take_inventory(self, root, supports):
        categories = {}
        names = {}
        numbers = defaultdict(list)
        for room in root.iter("{*}GuestRoom"):
            code = room.get("Code")
            kind = room.find("{*}TypeRoom")
            if code in categories:
                require("use_rooms" in supports, "Rooms were not agreed")
                numbers[code].append(kind.get("RoomID"))
                continue
            children = room.get("MaxChildOccupancy")
            require(not children or "occupancy_children" in supports, "MaxChildOccupancy was not agreed")
            sizes = [room.get("MinOccupancy"), kind.get("StandardOccupancy"), room.get("MaxOccupancy")]
            least, standard, most = map(int, sizes)
            require(least <= standard <= most >= int(children or 0), "The occupancies are out of order")
            categories[code] = Category(code, least, standard, most, children and int(children))
            names[code] = room.findtext(".//{*}MultimediaDescription[@InfoCode='25']//{*}Description")
            require(names[code], "A category has no name")
        self.categories = categories
        self.names = names
        self.room_numbers = dict(numbers)
        self.counts = {key: count for key, count in self.counts.items() if key[0] in categories}

    def take_free_rooms(self, root, supports):
        is_complete = root.find("{*}UniqueID") is not None
        require("accept_categories" in supports, "Categories were not agreed")
        require(
            ("accept_complete_set" if is_complete else "accept_deltas") in supports, "This was not agreed"
        )
        counts = {}
        for period in root.iter("{*}StatusApplicationControl"):
            code = self._known(period.get("InvTypeCode"))
            entry = period.getparent()
            bookable = entry.find("{*}InvCounts/{*}InvCount[@CountType='2']")
            count = int(entry.get("BookingLimit", 0) if bookable is None else bookable.get("Count"))
            require(code not in self.room_numbers or count <= len(self.room_numbers[code]), "Overbooking")
            for night in _days(period):
                require((code, night) not in counts, f"The periods of {code} overlap")
                counts[code, night] = count
        require(counts or is_complete, "A delta is empty")
        self.counts = counts if is_complete else self.counts | counts

    def take_rate_plans(self, root, supports):
        """Returns a warning, if there is one."""
        plans = {plan.get("RatePlanCode"): plan for plan in root.iter("{*}RatePlan")}
        if root.find("{*}UniqueID") is not None:
            self.plans = {code: plan for code, plan in self.plans.items() if code in plans}
            return None
        [(code, plan)] = plans.items()
        if plan.get("RatePlanNotifType") == "Remove":
            require(len(plan) == 0, "A removal has content")
            return "There is no such plan" if self.plans.pop(code, None) is None else None
        require(plan.get("RatePlanNotifType") == "New", "Overlays were not agreed")
        require(plan.find("{*}Supplements") is None, "Supplements were not agreed")
        require(plan.find(".//{*}Discount") is None, "Offers were not agreed")
        require(plan.find(".//{*}OfferRule") is not None, "The offer rule is missing")
        self._check_rates(plan)
        self._check_rules(plan, supports)
        self.plans[code] = plan
        return None

    def _check_rates(self, plan):
        static, *dated = plan.iterfind("{*}Rates/{*}Rate")
        require(static.get("Start") is None and static.find("{*}MealsIncluded") is not None, "No static rate")
        for rate in dated:
            code = self._known(rate.get("InvTypeCode"))
            numbers = [int(each.get("NumberOfGuests")) for each in rate.iter("{*}BaseByGuestAmt")]
            require(self.categories and self.categories[code].standard in numbers, "No standard occupancy")
        _require_no_overlap(dated, "InvTypeCode")

    def _check_rules(self, plan, supports):
        rules = plan.findall("{*}BookingRules/{*}BookingRule")
        for rule in rules:
            code = rule.get("Code")
            needed = ["accept_RatePlan_RoomType_BookingRule" if code else "accept_RatePlan_BookingRule"]
            for kind in ("Arrival", "Departure"):
                if rule.find(f".//{{*}}{kind}DaysOfWeek") is not None:
                    needed.append(f"accept_{kind}DOW")
            require(set(needed) <= set(supports), f"{needed} was not agreed")
            if code:
                self._known(code)
            lengths = {
                each.get("MinMaxMessageType"): int(each.get("Time")) for each in rule.iter("{*}LengthOfStay")
            }
            require(lengths.get("SetMinLOS", 0) <= lengths.get("SetMaxLOS", 9999), "Minimum above maximum")
        _require_no_overlap(rules, "Code")

    def _known(self, code):
        require(self.categories is None or code in self.categories, f"The category {code} is unknown")
        return code


def _require_no_overlap(elements, attribute):
    days = [(each.get(attribute), day) for each in elements for day in _days(each)]
    require(len(days) == len(set(days)), "Periods overlap")
