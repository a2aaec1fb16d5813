"""What was on offer when guests looked: which stays could be booked, and at what price."""

from dataclasses import dataclass, replace

import numpy as np

from forecasting.methods.booking_history import Flags, Floats, Integers
from forecasting.methods.prices.booked_stays import LEAD_EDGES, LENGTHS, RANGES, Span, each_night, lead_range
from forecasting.methods.prices.sales_record import NOT_RELEASED, STOPPED, CellChanges, SalesRecord

# The state of a night at one lead stands for its whole range of leads.
_LOOKED_AT = (LEAD_EDGES[:-1] + LEAD_EDGES[1:] - 1) // 2


@dataclass(frozen=True)
class PastOffer:
    # At [arrival, lead], the share of that range of leads that is over.
    over: Floats
    # The rest is at [arrival, room type, length, lead]. The share of it in which the stay was on sale.
    on_sale: Floats
    # Of that, the share in which there was a room, and in which no minimum stay forbade it.
    had_room: Floats
    was_allowed: Flags
    # By what share its price lay above the list price.
    surcharge: Floats

    def with_room(self, elasticity: float) -> Floats:
        """The share of the demand at the list price that would have booked, given a room."""
        return np.asarray(self.on_sale * self.was_allowed * np.exp(-elasticity * self.surcharge))

    def exposure(self, elasticity: float) -> Floats:
        """The share that could become bookings."""
        return self.with_room(elasticity) * self.had_room

    def as_enforced(self, seen: Floats) -> "PastOffer":
        """Without the minimum stays that the bookings belie, as where they were set after an import."""
        axes = (0, 1, 3)
        forbidden = self.on_sale * ~self.was_allowed
        share_of_days = forbidden.sum(axes) / (self.on_sale.sum(axes) + 1e-9)
        share_of_bookings = (seen * ~self.was_allowed).sum(axes) / (seen.sum(axes) + 1e-9)
        was_ignored = share_of_bookings > np.maximum(share_of_days / 2, 0.05)
        return replace(self, was_allowed=self.was_allowed | was_ignored[:, None])


def past_offer(record: SalesRecord, span: Span) -> PastOffer:
    calendar = record.calendar
    columns = span.columns(record)
    min_stay = _as_it_was(record, span, calendar.min_stay, record.min_stay_changes)
    is_open = (min_stay < STOPPED) & (calendar.rooms[:, columns].T[..., None] > 0)
    has_room = _free_as_it_was(record, span) > 0
    price = _as_it_was(record, span, calendar.price, record.price_changes)
    list_price = calendar.list_price[:, columns].T[..., None]
    above = np.divide(price, list_price, out=np.ones_like(price), where=(list_price > 0) & (price > 0)) - 1
    # Beyond this, it was a slip of the finger.
    above = above.clip(-0.5, 1).astype(np.float32)

    over = _share_before(span, np.full(span.size, record.today))
    watched = (over - _share_before(span, _on_sale_since(record, span))).clip(0).astype(np.float32)
    return PastOffer(
        over=over,
        on_sale=_over_each_stay(is_open, np.logical_and) * watched[:, None, None],
        had_room=_over_each_stay(has_room, np.logical_and).astype(np.float32),
        was_allowed=min_stay[:, :, None] <= LENGTHS[:, None],
        surcharge=_over_each_stay(above, np.add) / LENGTHS[:, None].astype(np.float32),
    )


def _over_each_stay(nightly: np.ndarray, join: np.ufunc) -> np.ndarray:
    """From [night, room type, lead] to [arrival, room type, length, lead]."""
    joined = nightly.copy()
    stays = [nightly]
    for later in range(1, LENGTHS[-1]):
        arrivals = joined[: max(len(nightly) - later, 0)]
        # On the day when a guest looks, the later nights of the stay are further off.
        join(arrivals, nightly[later:].take(lead_range(_LOOKED_AT + later), axis=2), out=arrivals)
        if later + 1 in LENGTHS:
            stays.append(joined.copy())
    return np.stack(stays, axis=2)


def _share_before(span: Span, day: Integers) -> Floats:
    """Of each arrival's ranges of leads."""
    return np.asarray(((LEAD_EDGES[1:] - 1 - (span.days - day)[:, None]) / np.diff(LEAD_EDGES)).clip(0, 1))


def _on_sale_since(record: SalesRecord, span: Span) -> Integers:
    """A night's first price, unless a stay within a week of it was booked earlier, as imported ones were."""
    changes = record.price_changes
    is_first = np.isnan(changes.before) & span.has(changes.night)
    priced_on = np.full(span.size, NOT_RELEASED)
    np.minimum.at(priced_on, changes.night[is_first] - span.first, changes.made_on[is_first])
    is_priced = (record.calendar.price[:, span.columns(record)] > 0).any(axis=0)
    priced_on[(priced_on == NOT_RELEASED) & (is_priced | (span.days < record.today))] = 0
    stays = record.stays
    used = span.has(stays.arrival) & ~stays.is_contracted
    booked_on = np.full(span.size + 14, NOT_RELEASED)
    np.minimum.at(booked_on, stays.arrival[used] - span.first + 7, stays.booked_on[used])
    nearby = np.lib.stride_tricks.sliding_window_view(booked_on, 15).min(axis=1)
    return np.asarray(np.maximum(np.minimum(priced_on, nearby), stays.booked_on.min(initial=record.today)))


def _as_it_was(record: SalesRecord, span: Span, now: Floats | Integers, changes: CellChanges) -> Floats:
    """At [night, room type, lead]. A change counts from the day on which it was made."""
    step = np.where(np.isnan(changes.before), 0, np.nan_to_num(changes.after) - changes.before)
    since = _summed_since(record, span, changes.night, changes.room_type, changes.made_on - 1, step)
    return np.asarray(np.nan_to_num(now[:, span.columns(record)]).T[..., None] - since)


def _free_as_it_was(record: SalesRecord, span: Span) -> Floats:
    stays = record.stays
    stay, later = each_night(stays.nights * (stays.arrival + stays.nights > span.first))
    night = stays.arrival[stay] + later
    room_type = stays.room_type[stay]
    ones = np.ones(len(stay))
    gone = stays.released_on[stay] != NOT_RELEASED
    booked = _summed_since(record, span, night, room_type, stays.booked_on[stay], ones)
    # A room that comes back is on sale on that very day.
    released = _summed_since(
        record, span, night[gone], room_type[gone], stays.released_on[stay[gone]] - 1, ones[gone]
    )
    return np.asarray(record.calendar.free[:, span.columns(record)].T[..., None] + booked - released)


def _summed_since(
    record: SalesRecord, span: Span, night: Integers, room_type: Integers, day: Integers, step: Floats
) -> Floats:
    """At [night, room type, lead], the sum of the steps on or after the day that is looked at."""
    used = span.has(night)
    # The range that is not over yet is looked at as of yesterday, so that nothing done today alters the past.
    first_range = np.searchsorted(_LOOKED_AT, night - day) * (day < record.today - 1)
    shape = (span.size, len(record.party_factor), RANGES + 1)
    place = np.ravel_multi_index((night[used] - span.first, room_type[used], first_range[used]), shape)
    return np.bincount(place, step[used], np.prod(shape)).reshape(shape)[..., :-1].cumsum(axis=2, dtype=float)
