"""What is wrong with a booking, or worth a look. None of it refuses what a portal has sold."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from decimal import Decimal

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.models import Reservation, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.sales.date_and_party_limits import check_party
from reservations.sales.stay_change import Change
from resort_channels.bookings import amounts
from resort_channels.bookings.desk_edits import StayMerge
from resort_channels.bookings.earlier_bookings import connected_at
from resort_channels.bookings.known_reservations import look_alike
from resort_channels.bookings.remarks import OVERSOLD, Remarks
from resort_channels.bookings.revision import Revision
from resort_channels.bookings.sold_rooms import SoldRoom
from resort_channels.models import PortalBooking
from resort_core.models import Property
from resort_core.money import Money
from resort_core.phrases import Phrase, Plural
from resort_core.refusals import Refusal


def unmapped(rooms: Sequence[SoldRoom]) -> Refusal | None:
    count = sum(room.room_type_id is None for room in rooms)
    if not count:
        return None
    return Refusal(
        "portal_room_unmapped",
        Plural("A room is not mapped to a room type.", "{count} rooms are not mapped to a room type."),
        count=count,
    )


def remark_on_oversale(hotel: Property, taken: Collection[tuple[int, date]], remarks: Remarks) -> None:
    """For each type, the first of these nights on which it lacks rooms."""
    coming = sorted((night, type_id) for type_id, night in taken if night >= hotel.business_date)
    if not coming:
        return
    availability = Availability(hotel, coming[0][0], coming[-1][0] + timedelta(1))
    catalogue = availability.catalogue
    first_nights: dict[int, date] = {}
    for night, type_id in coming:
        if availability.free(type_id, night) < 0:
            first_nights.setdefault(type_id, night)
    for type_id, night in first_nights.items():
        values = {"room_type": catalogue.types[type_id], "night": night}
        if catalogue.closure(type_id, night):
            remarks.add(OVERSOLD, Phrase("Oversold: {room_type} is closed on {night}.", **values))
        else:
            remarks.add(OVERSOLD, Phrase("Oversold: no {room_type} was free on {night}.", **values))


def remark_on_new_stay(hotel: Property, stay: Stay, room: SoldRoom, remarks: Remarks) -> None:
    catalogue = catalogue_of(hotel)
    if room.board is None:
        guessed = Phrase(
            "Its rate plan is not mapped, so the stay of {dates} was booked with {board}. Check the board.",
            dates=stay.dates,
            board=catalogue.board_name(stay.board) or Phrase("no board"),
        )
        remarks.add("plan_unmapped", guessed)
    if stay.arrival < hotel.business_date:
        late = Phrase(
            "Its arrival, {day}, was past when it came. Check in, or mark a no-show.", day=stay.arrival
        )
        remarks.add("arrival_past", late)
    _remark_on_party(hotel, StayRequest.of(stay), None, remarks)


def remark_on_prices(cause: Phrase, remarks: Remarks) -> None:
    own = Phrase("{cause} New nights have the hotel's own prices, so enter what was agreed.", cause=cause)
    remarks.add("no_price", own)


def remark_on_change(hotel: Property, change: Change, merge: StayMerge, remarks: Remarks) -> None:
    dates = change.before.stay.dates
    if overruled := merge.overruled:
        replaced = Phrase("The portal has overruled what was entered here: {changes}.", changes=overruled)
        remarks.add("desk_overruled", replaced)
    if change.before.has_arrived and change.differences:
        in_house = Phrase("Changed while its guests are in the house: {changes}.", changes=change.differences)
        remarks.add("changed_in_house", in_house)
    if held_back := merge.held_back:
        begun = Phrase(
            "The stay of {dates} has begun, so this was not done: {changes}.", dates=dates, changes=held_back
        )
        remarks.add("not_followed", begun)
    _remark_on_party(hotel, change.proposal.stay_request, change.before.stay_request, remarks)


def remark_on_amounts(revision: Revision, city_tax: Decimal, currency: str, remarks: Remarks) -> None:
    """`city_tax` is what the hotel's own tariff charges for the portal's nights."""
    if (parts := amounts.other_total(revision)) is not None and revision.total is not None:
        differs = Phrase(
            "The portal's total is {total}, but its rooms, taxes and services come to {parts}.",
            total=Money(revision.total, currency),
            parts=Money(parts, currency),
        )
        remarks.add("other_total", differs)
    on_top = amounts.city_tax(revision, is_included=False)
    stated = on_top + amounts.city_tax(revision, is_included=True)
    # Otherwise the guest simply pays what the tariff says, at the desk or within the price.
    is_money_at_stake = not city_tax or (on_top and amounts.has_collected_city_tax(revision))
    if stated and stated != city_tax and is_money_at_stake:
        differs = Phrase(
            "The portal's city tax is {theirs}. By the hotel's tariff it is {ours}, which the bill has.",
            theirs=Money(stated, currency),
            ours=Money(city_tax, currency),
        )
        remarks.add("other_city_tax", differs)


def remark_on_old_fee(booking: PortalBooking, revision: Revision, remarks: Remarks) -> None:
    since = connected_at(booking.channel) if revision.cancellation_fee else None
    if since and revision.revised_at and revision.revised_at < since:
        old = Phrase("It was cancelled before the channel went live. Check that its fee is not billed twice.")
        remarks.add("old_fee", old)


def remark_on_look_alike(booking: PortalBooking, revision: Revision, remarks: Remarks) -> None:
    if reservation := look_alike(booking, revision):
        alike = Phrase(
            "{reference} has the same guest and dates. If it is the same booking, cancel that one.",
            reference=reservation,
        )
        remarks.add("look_alike", alike)


def remark_on_other_rooms(
    booking: PortalBooking, reservations: Collection[Reservation], remarks: Remarks
) -> None:
    others = Stay.objects.filter(reservation__in=reservations, status__in=Stay.HOLDING)
    for stay in others.exclude(pk__in=booking.rooms.values("stay")).order_by("id"):
        stands = Phrase(
            "{reference} also has a stay of {dates}, which is not the portal's. It stands.",
            reference=stay.reservation,
            dates=stay.dates,
        )
        remarks.add("other_room", stands)


def _remark_on_party(
    hotel: Property, party: StayRequest, before: StayRequest | None, remarks: Remarks
) -> None:
    try:
        check_party(party, catalogue_of(hotel), before)
    except Refusal as limit:
        remarks.add("party", Phrase("The party does not fit: {limit}", limit=limit))
