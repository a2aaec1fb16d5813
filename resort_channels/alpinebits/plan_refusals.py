"""Why a plan, or a part of it, is not sold on a portal, and what the hotel can do about it."""

from collections.abc import Collection, Sequence
from datetime import date

from resort_core.phrases import Phrase, Plural
from resort_core.refusals import Refusal


def no_inventory() -> Refusal:
    return Refusal(
        "alpinebits_prices_need_inventory",
        "No prices are sent. The portal takes no room types from Resort, and its prices depend on their "
        "occupancies. Ask it to switch on Inventory.",
    )


def euro_only(currency: str) -> Refusal:
    return Refusal(
        "alpinebits_euro_only",
        "No prices are sent. The portal speaks AlpineBits 2018-10, which has prices in euros and none in "
        "{currency}. Ask it for a newer version.",
        currency=currency,
    )


def tax_on_top(plan: str, rooms: Sequence[str]) -> Refusal:
    return Refusal(
        "alpinebits_tax_on_top",
        "{plan} is not sold for {rooms}: AlpineBits has only prices that include their tax, and yours have "
        "it added. Change that under Taxes.",
        plan=plan,
        rooms=rooms,
    )


def unknown_board(plan: str, rooms: Sequence[str]) -> Refusal:
    return Refusal(
        "alpinebits_unknown_board",
        "{plan} is not sold for {rooms}: AlpineBits knows no board that has lunch or dinner without "
        "breakfast. Map the plan with another board.",
        plan=plan,
        rooms=rooms,
    )


def shared_code(plan: str, rooms: Sequence[str]) -> Refusal:
    return Refusal(
        "alpinebits_shared_code",
        "{rooms} has another plan or board under the code of {plan}, and is not sold with it. Give that one "
        "a code of its own.",
        plan=plan,
        rooms=rooms,
    )


def other_prices(plan: str, rooms: Sequence[str], remedy: Phrase) -> Refusal:
    return Refusal(
        "alpinebits_other_prices",
        "{plan} is not sold for {rooms}: the portal would charge some parties another price than yours. "
        "{remedy}",
        plan=plan,
        rooms=rooms,
        remedy=remedy,
    )


def two_adults_or_more(plan: str, remedy: Phrase) -> Refusal:
    return Refusal(
        "alpinebits_two_adults_or_more",
        "{plan} is sold only to parties with two adults or more: the portal would charge one adult with "
        "children another price than yours. {remedy}",
        plan=plan,
        remedy=remedy,
    )


def one_adult_only(plan: str, rooms: Sequence[str]) -> Refusal:
    return Refusal(
        "alpinebits_one_adult_only",
        "{plan} is not sold for {rooms}, where there is room for one adult only. To sell it, give the plan "
        "another code for that room type.",
        plan=plan,
        rooms=rooms,
    )


def remedy(*, per_person: bool, takes_child_occupancy: bool) -> Phrase:
    if not takes_child_occupancy:
        return Phrase("It charges a child in a regular bed as an adult. Ask it to take “MaxChildOccupancy”.")
    if per_person:
        return Phrase("Check the plan's child prices and single supplement.")
    return Phrase(
        "AlpineBits counts the children in a room in one way for all plans. Price this plan by the person, "
        "map it only with its own board, or take the room type's other plans off this channel."
    )


def adults_unlimited(plan: str, rooms: Sequence[str]) -> Refusal:
    return Refusal(
        "alpinebits_adults_unlimited",
        "The portal cannot be told the most adults of {rooms} in {plan}, and may sell a child's bed to an "
        "adult, at your price for a further adult. Set that limit on the portal, or give the plan a code of "
        "its own for each room type.",
        plan=plan,
        rooms=rooms,
    )


def free_of_charge(plan: str, rooms: Sequence[str], nights: Collection[date]) -> Refusal:
    return Refusal(
        "alpinebits_free_of_charge",
        "{closed}: a guest would pay nothing, which AlpineBits cannot say. Check the price and the single "
        "supplement.",
        closed=_closed(plan, rooms, nights),
    )


def cent_off(plan: str, rooms: Sequence[str], nights: Collection[date]) -> Refusal:
    return Refusal(
        "alpinebits_cent_off",
        "{closed}: the portal adds up rounded prices for each guest, and some parties would be a cent off. "
        "Switch on “round each guest's price to the cent” for this channel, or use rounder prices.",
        closed=_closed(plan, rooms, nights),
    )


def restriction_not_taken(plan: str, rooms: Sequence[str], nights: Collection[date]) -> Refusal:
    return Refusal(
        "alpinebits_restriction_not_taken",
        "{closed}: the portal does not take your restrictions on the length of stay, arrival or departure "
        "there. Lift them, or ask it to take booking rules with departure days.",
        closed=_closed(plan, rooms, nights),
    )


def strictest_for_all(plan: str, first: date) -> Refusal:
    return Refusal(
        "alpinebits_strictest_for_all",
        "The portal takes one set of restrictions for all room types of {plan}. Where yours differ, first "
        "on {first}, the strictest holds for all. To avoid that, give the plan a code for each room type.",
        plan=plan,
        first=first,
    )


def _closed(plan: str, rooms: Sequence[str], nights: Collection[date]) -> Phrase:
    return Phrase(
        Plural(
            "{plan} is closed for {rooms} on {first}",
            "{plan} is closed for {rooms} on {count} nights between {first} and {last}",
        ),
        plan=plan,
        rooms=rooms,
        count=len(nights),
        first=min(nights),
        last=max(nights),
    )
