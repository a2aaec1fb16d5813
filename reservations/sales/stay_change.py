"""Changing a stay: dates, party, type, price or room."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from reservations.catalogue import Catalogue, catalogue_of
from reservations.child_ages import format_ages
from reservations.edits import at_the_desk, editing, log, refuse_if_stale
from reservations.models import Guest, Reservation, Stay
from reservations.pricing.stay_request import ANY_ROOM, StayRequest
from reservations.room_assignment.assign import follow_change
from reservations.sales.kept_prices import Before
from reservations.sales.new_reservation import refuse_other_total
from reservations.sales.nights import fill_stay, write_nights
from reservations.sales.restrictions import enforce
from reservations.sales.seller import Proposal, Seller
from reservations.sales.stay_checks import check_contract
from resort_core.dates import span
from resort_core.models import Property, User
from resort_core.money import format_money
from resort_core.refusals import Refusal
from resort_core.text import fold, plain_number


@dataclass(frozen=True)
class Change:
    before: Before
    proposal: Proposal
    # In words, what is different.
    differences: list[str]

    @property
    def price_difference(self) -> Decimal:
        return self.proposal.quote.total - self.before.quote.total


def in_type(stay_request: StayRequest, type_id: int, *, keep_price: bool) -> StayRequest:
    """The wish in another room type: at that type's price, or as an upgrade at the booked one."""
    if type_id == stay_request.taken_type_id:
        return stay_request
    if keep_price:
        return replace(
            stay_request, upgrade_type_id=None if type_id == stay_request.room_type_id else type_id
        )
    return replace(stay_request, room_type_id=type_id, upgrade_type_id=None)


def preview_change(hotel: Property, stay: Stay, stay_request: StayRequest, user: User | None) -> Change:
    if not stay.is_holding:
        raise Refusal(f"This stay cannot be changed: its status is “{stay.get_status_display()}”.")
    before = Before.of(stay, hotel.currency)
    if before.has_arrived and stay_request.arrival != stay.arrival:
        raise Refusal("The guests have arrived, so the arrival cannot move.", field="arrival")
    if before.has_arrived and stay.length and stay_request.is_day_use:
        raise Refusal("A guest who has checked in keeps the first night.", field="departure")
    [proposal] = Seller.propose_all(hotel, stay.reservation, [stay_request], user, before)
    old, new = (
        _in_words(w, catalogue_of(hotel), hotel.currency)
        for w in (before.stay_request, proposal.stay_request)
    )
    differences = [
        f"{label} {old[label] or 'none'} → {new[label] or 'none'}"
        for label in old
        if old[label] != new[label]
    ]
    if stay_request.guest_name != before.stay_request.guest_name:
        # The trail names no guest, so that a guest can be erased.
        differences.append("Another guest in the room")
    if stay_request.agreed_total is not None:
        differences.append(f"Agreed total {format_money(stay_request.agreed_total, hotel.currency)}")
    if stay_request.follows_block and proposal.conditions.agreed != before.conditions.agreed:
        differences.append("At the price of the group's block")
    return Change(before, proposal, differences)


def change_stay(
    *,
    stay: Stay,
    stay_request: StayRequest,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Change:
    """Nights that it does not touch keep their price. It settles no fee: `workflows.stays` does that."""
    with editing(stay, seen) as hotel:
        change = preview_change(hotel, stay, stay_request, user)
        overridden = accept_change(change, hotel, user, override=override, expected_total=expected_total)
        save_change(hotel, stay, change, user, overridden=overridden)
    return change


def accept_change(
    change: Change, hotel: Property, user: User | None, *, override: str, expected_total: Decimal | None
) -> str:
    """Returns what the audit trail must say about the rules that were overridden."""
    overridden = enforce(change.proposal.broken_rules, override=override, user=user)
    refuse_other_total(change.proposal.quote.total, expected_total, hotel.currency)
    return overridden


def save_change(hotel: Property, stay: Stay, change: Change, user: User | None, *, overridden: str) -> None:
    """Under the same lock as the preview that made the change."""
    proposal = change.proposal
    before = change.before
    if not change.differences:
        return
    fill_stay(stay, proposal)
    stay.save()
    write_nights(stay, proposal.quote.nights, before.nights, hotel.business_date)
    follow_change(stay, before.stay_request, proposal.stay_request, hotel, user)
    parts = list(change.differences)
    if change.price_difference:
        totals = (format_money(quote.total, hotel.currency) for quote in (before.quote, proposal.quote))
        parts.append(f"Total {' → '.join(totals)}")
    log(stay.reservation, f"{'. '.join(parts)}.{overridden}", user=user)


def change_details(
    *, reservation: Reservation, guest: Guest | None, user: User, seen: int | None = None, **values: Any
) -> None:
    """`values` are the reservation's company, agent, segment, channel, commission and notes."""
    with at_the_desk() as hotel:
        reservation.refresh_from_db()
        refuse_if_stale(reservation, seen)
        if guest and guest.pk is None:
            guest.search_name = fold(guest.name)
            guest.save()
        values["guest_id"] = guest.pk if guest else reservation.guest_id
        names = [name for name, value in values.items() if getattr(reservation, name) != value]
        catalogue = catalogue_of(hotel)
        broker = catalogue.broker(reservation.agent_id, reservation.channel)
        for name in names:
            setattr(reservation, name, values[name])
        if (
            "commission" not in names
            and catalogue.broker(reservation.agent_id, reservation.channel) != broker
        ):
            reservation.commission = catalogue.commission(reservation)
            names.append("commission")
        for stay in reservation.stays.filter(status__in=Stay.HOLDING).select_related("plan"):
            check_contract(stay.plan, (reservation.company_id, reservation.agent_id))
        if names:
            reservation.save(update_fields=names)
            log(reservation, f"Changed: {', '.join(name.removesuffix('_id') for name in names)}", user=user)


def _in_words(stay_request: StayRequest, catalogue: Catalogue, currency: str) -> dict[str, object]:
    room = catalogue.rooms.get(stay_request.room_id or 0)
    extras = (
        catalogue.extras[pk].name if pk in catalogue.extras else "a former extra"
        for pk in sorted(stay_request.extra_ids)
    )
    return {
        "Dates": span(stay_request.arrival, stay_request.departure),
        "Adults": stay_request.adults,
        "Children's ages": format_ages(stay_request.child_ages),
        "Room type": catalogue.types[stay_request.room_type_id],
        "At the booked price, in": stay_request.upgrade_type_id
        and catalogue.types[stay_request.upgrade_type_id],
        "Room": "automatic" if stay_request.room_id == ANY_ROOM else room,
        "Room locked": "yes" if stay_request.is_locked else "no",
        "Rate plan": stay_request.plan_id and catalogue.plans[stay_request.plan_id],
        "Board": catalogue.board_name(stay_request.board),
        "Extras": ", ".join(extras),
        "Promotion": stay_request.promotion.upper(),
        "Discount": stay_request.discount and f"{plain_number(stay_request.discount)}%",
        "Own price": stay_request.nightly_price is not None
        and format_money(stay_request.nightly_price, currency),
        "Complimentary": "yes" if stay_request.is_complimentary else "no",
    }
