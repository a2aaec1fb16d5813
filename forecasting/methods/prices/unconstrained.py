"""From the bookings that were made to the demand that there was, and that is still to come."""

from dataclasses import replace

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.prices.booked_stays import LENGTHS, RANGES, Span, counts, lead_range, length_class
from forecasting.methods.prices.booking_pace import at_their_pace
from forecasting.methods.prices.demand import Demand, by_night, for_nights
from forecasting.methods.prices.demand_level import Level, level_of
from forecasting.methods.prices.demand_mix import Mix
from forecasting.methods.prices.past_offer import past_offer
from forecasting.methods.prices.proposals import Response
from forecasting.methods.prices.response import elasticity_of, learnt_response
from forecasting.methods.prices.sales_record import NOT_RELEASED, SalesRecord


def estimate_demand(record: SalesRecord, span: Span, assumed: Response) -> tuple[Demand, Response]:
    offer = past_offer(record, span)
    # A stay that was booked while it was not on sale says nothing of how many came in a day.
    seen = counts(record, span) * (offer.on_sale > 0)
    offer = offer.as_enforced(seen)
    booked = seen.sum(axis=(1, 2, 3))
    rooms = record.calendar.rooms.max(axis=1)
    with_room = offer.with_room(elasticity_of(assumed))

    # A first fit goes by the days on which there was a room.
    exposure = with_room * offer.had_room
    with_free_rooms = seen * offer.had_room
    shares = Mix.of(span.days, with_free_rooms, rooms).shares(np.ones(span.size), exposure)
    rough = level_of(span.days, with_free_rooms.sum(axis=(1, 2, 3)), _summed(shares, exposure)).now
    # Some hotels go on selling a type that is full, and upgrade its guests. That demand was never hidden.
    wanted_when_full = rough @ np.einsum("atnl,atnl->at", shares, with_room - exposure)
    sold_when_full = (seen - with_free_rooms).sum(axis=(0, 2, 3))
    share_sold = (sold_when_full / (wanted_when_full + 1)).clip(0, 1).astype(np.float32)
    offer = replace(offer, had_room=np.maximum(offer.had_room, share_sold[:, None, None]))

    exposure = with_room * offer.had_room
    shares = Mix.of(span.days, seen, rooms).shares(rough, exposure)
    shares = at_their_pace(span.days, shares, exposure, seen)

    response = learnt_response(record, span, assumed, offer.surcharge, shares * exposure, seen)
    if response.is_learnt:
        exposure = offer.exposure(elasticity_of(response))
    could_book = _summed(shares, exposure)
    level = level_of(span.days, booked, could_book)
    hidden = _summed(shares, (1 - offer.had_room * offer.was_allowed) * offer.on_sale)
    turned_away = _turned_away(record, span)
    if turned_away.any():
        # Only some of those who find no room leave a trace. The traces show where the hidden demand lay.
        traced = min(turned_away.sum() / max(hidden @ level.now, 1e-9), 1)
        level = level_of(span.days, booked + turned_away, could_book + traced * hidden)
    return _to_come(record, span, level, shares, 1 - offer.over), response


def _summed(shares: Floats, exposure: Floats) -> Floats:
    return np.asarray(np.einsum("atnl,atnl->a", shares, exposure), dtype=float)


def _turned_away(record: SalesRecord, span: Span) -> Floats:
    asked = record.turned_away
    used = span.has(asked.arrival)
    rooms = asked.rooms[used] * length_class(asked.nights[used])[1]
    return np.bincount(asked.arrival[used] - span.first, rooms, span.size).astype(float)


def _to_come(record: SalesRecord, span: Span, level: Level, shares: Floats, still_open: Floats) -> Demand:
    new_are_kept, books_are_kept = _kept(record)
    ahead = slice(span.past, None)
    stays = np.einsum("atnl,al->tan", shares[ahead], (level.now[:, None] * still_open * new_are_kept)[ahead])
    # Those who arrived in the last days are still there.
    since = slice(max(span.past - LENGTHS[-1], 0), None)
    usual = np.einsum("atnl,al->tan", shares[since], np.outer(level.usual * level.known, new_are_kept)[since])

    keep = for_nights(record.keep, span.ahead)
    keep = np.where(np.isnan(keep), books_are_kept[lead_range(np.arange(span.ahead))], keep)
    columns = record.ahead(span.ahead)
    taken = record.calendar.rooms[:, columns] - record.calendar.free[:, columns]
    in_all = by_night(np.einsum("atnl,al->tan", shares[ahead], np.outer(level.now[ahead], new_are_kept)))
    return Demand(
        stays=stays,
        returning=taken.clip(0) * (1 - keep),
        usual=by_night(usual)[:, -span.ahead :],
        progress=1 - by_night(stays).sum(axis=0) / (in_all.sum(axis=0) + 1e-9),
    )


def _kept(record: SalesRecord) -> tuple[Floats, Floats]:
    """By range of leads, the share that came of the stays booked then, and of those on the books then."""
    stays = record.stays
    past = (stays.arrival < record.today) & ~stays.is_contracted
    nights = stays.nights[past]
    booked = lead_range((stays.arrival - stays.booked_on)[past])
    is_gone = stays.released_on[past] != NOT_RELEASED
    released = lead_range((stays.arrival - stays.released_on)[past])
    # A few stays that came are added, so that one cancellation among two does not halve the demand.
    came = np.bincount(booked, nights * ~is_gone, RANGES) + 20
    gone = np.bincount(booked, nights * is_gone, RANGES)
    gone_by_then = np.bincount(released, nights * is_gone, RANGES)
    came_of_books = came[::-1].cumsum()[::-1]
    gone_later = (gone - gone_by_then)[::-1].cumsum()[::-1] + gone_by_then / 2
    return came / (came + gone), came_of_books / (came_of_books + gone_later.clip(0))
