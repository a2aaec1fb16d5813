"""Which specials a new or changed stay is promised, and which of them its nights get."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import date

from msgspec.structs import replace as replace_in

from reservations.catalogue import catalogue_of
from reservations.models import Special
from reservations.pricing.booked_setup import Conditions
from reservations.pricing.pricer import Pricer
from reservations.pricing.quote import ZERO, PricedNight
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.specials import (
    NO_SPECIALS,
    PromisedSpecial,
    SpecialNight,
    Specials,
    best_shares,
    is_bookable,
)
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.tax_of_the_night import first_open_night
from reservations.sales.frozen_prices import StayAsBooked
from resort_core.models import Property


class SpecialsOnSale:
    """Unless `are_offered`, stays only keep those that they have."""

    def __init__(self, hotel: Property, calendar: RateCalendar, *, are_offered: bool) -> None:
        self._catalogue = catalogue_of(hotel)
        self._pricer = Pricer(hotel, calendar)
        self._today = hotel.business_date
        self._specials = self._catalogue.specials if are_offered else []

    def added_to(
        self, conditions: Conditions, stay_request: StayRequest, before: StayAsBooked | None
    ) -> Conditions:
        booked = before.conditions.specials if before else NO_SPECIALS
        plan = self._catalogue.plan(stay_request.plan_id)
        todays = [each for each in self._specials if is_bookable(each, stay_request, plan, self._today)]
        if not todays and not booked.promised:
            return conditions
        had = {night.date: night for night in before.quote.nights} if before else {}
        first_open = first_open_night(before.stay, self._today) if before else date.min
        slept = {day: night for day, night in had.items() if day < first_open}
        if before and before.stay_request.tariff == stay_request.tariff:
            promised = _with_todays(booked.promised, todays, set(stay_request.nights).difference(had))
            earlier = had
        else:
            # Another type or plan has today's rates, and so today's specials.
            for_slept = [_only_for(special, slept) for special in booked.promised]
            promised = _with_todays(for_slept, todays, stay_request.nights)
            earlier = {}
        applied = [row for row in booked.applied if row.night in slept]
        specials = Specials(promised, tuple(applied), booked.counts_as)
        if not stay_request.has_set_price and (candidates := specials.on_offer(stay_request)):
            plain = self._plain_nights(stay_request, conditions, slept, earlier)
            prices = {day: night.price for day, night in plain.items()}
            prices |= {row.night: row.plain_price for row in applied}
            code = conditions.promoted
            for day, shares in sorted(best_shares(candidates, prices, applied).items()):
                if day not in slept:
                    code_percent = code.percent if code and code.applies(stay_request, day) else ZERO
                    applied.append(
                        SpecialNight(day, shares, prices[day], plain[day].board_price, code_percent)
                    )
        return replace(conditions, specials=replace_in(specials, applied=tuple(applied)))

    def _plain_nights(
        self,
        stay_request: StayRequest,
        conditions: Conditions,
        slept: Mapping[date, PricedNight],
        earlier: Mapping[date, PricedNight],
    ) -> dict[date, PricedNight]:
        # Taxes take most of the time, and only a code for an amount needs them to find a price.
        needs_taxes = bool(conditions.promoted and conditions.promoted.amount)
        plain = replace(conditions, specials=NO_SPECIALS, is_taxed=conditions.is_taxed and needs_taxes)
        quote = self._pricer.quote(replace(stay_request, extra_ids=()), plain, kept=slept, earlier=earlier)
        return {night.date: night for night in quote.nights}


def _with_todays(
    booked: Iterable[PromisedSpecial], todays: Iterable[Special], new_nights: Collection[date]
) -> tuple[PromisedSpecial, ...]:
    """What was promised for a night stands. Today's specials are for the new nights alone."""
    by_terms = {special.terms: special for special in booked if special.covered}
    for special in todays:
        has_it = {day for each in by_terms.values() if each.id == special.pk for day in each.covered}
        added = [day for day in new_nights if special.covers(day) and day not in has_it]
        if added:
            fresh = PromisedSpecial.of(special)
            same = by_terms.get(fresh.terms, fresh)
            by_terms[fresh.terms] = replace_in(same, covered=tuple(sorted([*same.covered, *added])))
    return tuple(by_terms.values())


def _only_for(special: PromisedSpecial, nights: Collection[date]) -> PromisedSpecial:
    return replace_in(special, covered=tuple(day for day in special.covered if day in nights))
