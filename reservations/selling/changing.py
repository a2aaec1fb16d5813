"""Changing a stay: dates, party, type, price or room."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from reservations.ages import format_ages
from reservations.catalogue import Catalogue, catalogue_of
from reservations.editing import at_the_desk, editing, log, refuse_if_stale
from reservations.housing.giving import follow_change
from reservations.models import Guest, Reservation, Stay
from reservations.pricing.wish import ANY_ROOM, Wish
from reservations.selling.booking import refuse_other_total
from reservations.selling.checks import check_contract
from reservations.selling.ledger import fill_stay, write_nights
from reservations.selling.quoting import Before
from reservations.selling.rules import enforce
from reservations.selling.seller import Proposal, Seller
from resort.core.days import span
from resort.core.errors import Refusal
from resort.core.models import Property, User
from resort.core.money import format_money
from resort.core.text import fold, plain_number


@dataclass(frozen=True)
class Change:
    before: Before
    proposal: Proposal
    # In words, what is different.
    differences: list[str]

    @property
    def price_difference(self) -> Decimal:
        return self.proposal.quote.total - self.before.quote.total


def in_type(wish: Wish, type_id: int, *, keep_price: bool) -> Wish:
    """The wish in another room type: at that type's price, or as an upgrade at the booked one."""
    if type_id == wish.taken_type_id:
        return wish
    if keep_price:
        return replace(wish, upgrade_type_id=None if type_id == wish.room_type_id else type_id)
    return replace(wish, room_type_id=type_id, upgrade_type_id=None)


def preview_change(house: Property, stay: Stay, wish: Wish, user: User | None) -> Change:
    if not stay.is_holding:
        raise Refusal(f"This stay cannot be changed: its status is “{stay.get_status_display()}”.")
    before = Before.of(stay, house.currency)
    if before.has_arrived and wish.arrival != stay.arrival:
        raise Refusal("The guests have arrived, so the arrival cannot move.", field="arrival")
    if before.has_arrived and stay.length and wish.is_day_use:
        raise Refusal("A guest who has checked in keeps the first night.", field="departure")
    [proposal] = Seller.propose_all(house, stay.reservation, [wish], user, before)
    old, new = (_in_words(w, catalogue_of(house), house.currency) for w in (before.wish, proposal.wish))
    differences = [
        f"{label} {old[label] or 'none'} → {new[label] or 'none'}"
        for label in old
        if old[label] != new[label]
    ]
    if wish.guest_name != before.wish.guest_name:
        # The trail names no guest, so that a guest can be erased.
        differences.append("Another guest in the room")
    if wish.agreed_total is not None:
        differences.append(f"Agreed total {format_money(wish.agreed_total, house.currency)}")
    if wish.follows_block and proposal.conditions.agreed != before.conditions.agreed:
        differences.append("At the price of the group's block")
    return Change(before, proposal, differences)


def change_stay(
    *,
    stay: Stay,
    wish: Wish,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Change:
    """Nights that it does not touch keep their price. It settles no fee: `workflows.stays` does that."""
    with editing(stay, seen) as house:
        change = preview_change(house, stay, wish, user)
        overridden = accept_change(change, house, user, override=override, expected_total=expected_total)
        save_change(house, stay, change, user, overridden=overridden)
    return change


def accept_change(
    change: Change, house: Property, user: User | None, *, override: str, expected_total: Decimal | None
) -> str:
    """Returns what the audit trail must say about the rules that were overridden."""
    overridden = enforce(change.proposal.broken_rules, override=override, user=user)
    refuse_other_total(change.proposal.quote.total, expected_total, house.currency)
    return overridden


def save_change(house: Property, stay: Stay, change: Change, user: User | None, *, overridden: str) -> None:
    """Under the same lock as the preview that made the change."""
    proposal = change.proposal
    before = change.before
    if not change.differences:
        return
    fill_stay(stay, proposal)
    stay.save()
    write_nights(stay, proposal.quote.nights, before.nights, house.business_date)
    follow_change(stay, before.wish, proposal.wish, house, user)
    parts = list(change.differences)
    if change.price_difference:
        totals = (format_money(quote.total, house.currency) for quote in (before.quote, proposal.quote))
        parts.append(f"Total {' → '.join(totals)}")
    log(stay.reservation, f"{'. '.join(parts)}.{overridden}", user=user)


def change_details(
    *, reservation: Reservation, guest: Guest | None, user: User, seen: int | None = None, **values: Any
) -> None:
    """`values` are the reservation's company, agent, segment, channel, commission and notes."""
    with at_the_desk() as house:
        reservation.refresh_from_db()
        refuse_if_stale(reservation, seen)
        if guest and guest.pk is None:
            guest.search_name = fold(guest.name)
            guest.save()
        values["guest_id"] = guest.pk if guest else reservation.guest_id
        names = [name for name, value in values.items() if getattr(reservation, name) != value]
        catalogue = catalogue_of(house)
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


def _in_words(wish: Wish, catalogue: Catalogue, currency: str) -> dict[str, object]:
    room = catalogue.rooms.get(wish.room_id or 0)
    extras = (
        catalogue.extras[pk].name if pk in catalogue.extras else "a former extra"
        for pk in sorted(wish.extra_ids)
    )
    return {
        "Dates": span(wish.arrival, wish.departure),
        "Adults": wish.adults,
        "Children's ages": format_ages(wish.child_ages),
        "Room type": catalogue.types[wish.room_type_id],
        "At the booked price, in": wish.upgrade_type_id and catalogue.types[wish.upgrade_type_id],
        "Room": "automatic" if wish.room_id == ANY_ROOM else room,
        "Room locked": "yes" if wish.is_locked else "no",
        "Rate plan": wish.plan_id and catalogue.plans[wish.plan_id],
        "Board": catalogue.board_name(wish.board),
        "Extras": ", ".join(extras),
        "Promotion": wish.promotion.upper(),
        "Discount": wish.discount and f"{plain_number(wish.discount)}%",
        "Own price": wish.nightly_price is not None and format_money(wish.nightly_price, currency),
        "Complimentary": "yes" if wish.is_complimentary else "no",
    }
