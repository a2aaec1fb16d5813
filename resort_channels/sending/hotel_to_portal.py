"""Reads what the hotel has on sale on a channel, through its mappings."""

from collections import defaultdict
from datetime import date, timedelta

from reservations.catalogue import Catalogue, catalogue_of
from reservations.inventory.availability import Availability
from reservations.models import Board, ChargeKind, RateDay
from reservations.models.rates import MEALS
from reservations.pricing.booked_setup import Conditions
from reservations.pricing.derived_plans import included_board
from reservations.pricing.rate_calendar import Cell, RateCalendar
from reservations.pricing.tax_of_the_night import tax_on
from reservations.sales.plans_boards_and_extras import why_not_board
from resort_channels.models import Channel, RateMapping, RoomMapping
from resort_channels.sending.adapter import Adapter
from resort_channels.sending.grid import Topic
from resort_channels.sending.on_sale import ListedRoom, OnSale, Tariff
from resort_core.business_date import calendar_date
from resort_core.dates import nights_between
from resort_core.models import Property

_CLOSED = Cell(stop_sell=True)
_LANGUAGES = ("de", "it", "en")


def first_night(hotel: Property) -> date:
    """After midnight, portals take nothing for the business date any more."""
    return max(hotel.business_date, calendar_date(hotel))


def topics_sent(channel: Channel, adapter: Adapter) -> list[Topic]:
    """When selling has ended, the portal keeps its room types, with which it might delete their photos."""
    has_ended = channel.state == Channel.State.CLOSED
    return [topic for topic in adapter.topics() if not (has_ended and topic == Topic.ROOMS)]


def on_sale(hotel: Property, channel: Channel, topic: Topic, *, held_through: date | None = None) -> OnSale:
    """If the portal holds nights beyond the days on sale, `held_through` has them closed."""
    catalogue = catalogue_of(hotel)
    first = first_night(hotel)
    nights = nights_between(first, first + timedelta(channel.days_ahead))
    beyond = nights_between(nights[-1] + timedelta(1), (held_through or first) + timedelta(1))
    mappings = list(channel.room_mappings.prefetch_related("rates"))
    rooms = {mapping.pk: _listed(mapping, catalogue) for mapping in mappings}
    free = {}
    tariffs = []
    texts = [text for room in rooms.values() for text in (room.name, room.description) if text]
    translations = {text: _translations([text], catalogue) for text in texts}
    if topic == Topic.AVAILABILITY:
        free = _free_rooms(hotel, mappings, nights)
        for counts in free.values():
            counts |= dict.fromkeys(beyond, 0)
    else:
        # A room type's description does not depend on any night's price.
        priced = nights if topic == Topic.RATES else nights[:1]
        calendar = RateCalendar(priced[0], priced[-1], hotel.currency)
        for mapping in mappings:
            for rate in mapping.rates.all():
                cells = _cells(rate, mapping.room_type_id, catalogue, calendar, priced)
                cells |= dict.fromkeys(beyond, _CLOSED)
                tariffs.append(_tariff(hotel, channel, rate, rooms[mapping.pk], cells))
                translations[tariffs[-1].name] = _translations(_name_parts(rate, catalogue), catalogue)
    return OnSale(
        first=first,
        last=(beyond or nights)[-1],
        currency=hotel.currency,
        rooms=list(rooms.values()),
        free=free,
        tariffs=tariffs,
        # A marked-up price is the channel's own, so there is no other that it must equal.
        rounds_each_guest=channel.rounds_each_guest or bool(channel.markup),
        translations=translations,
    )


def _translations(parts: list[str], catalogue: Catalogue) -> dict[str, str]:
    return {
        language: ", ".join(catalogue.translated(part, language) for part in parts) for language in _LANGUAGES
    }


def _name_parts(rate: RateMapping, catalogue: Catalogue) -> list[str]:
    """The plan's name, and the board's unless that is its own."""
    plan = catalogue.plans[rate.plan_id]
    board = _board(rate, catalogue)
    return [plan.name, board.name] if board and board != included_board(plan, catalogue) else [plan.name]


def _listed(mapping: RoomMapping, catalogue: Catalogue) -> ListedRoom:
    room_type = catalogue.types[mapping.room_type_id]
    numbers = [room.number for room in catalogue.rooms.values() if room.room_type_id == room_type.pk]
    return ListedRoom(
        code=mapping.code,
        name=room_type.name,
        description=room_type.description,
        max_guests=room_type.max_guests,
        max_adults=room_type.max_adults,
        usual_adults=room_type.usual_adults,
        numbers=tuple(numbers),
    )


def _free_rooms(
    hotel: Property, mappings: list[RoomMapping], nights: list[date]
) -> dict[str, dict[date, int]]:
    """A stop-sell for all plans counts as sold out, because some portals take no restrictions."""
    availability = Availability(hotel, nights[0], nights[-1] + timedelta(1))
    catalogue = availability.catalogue
    for_all_plans = RateDay.objects.filter(plan=None, date__range=(nights[0], nights[-1]))
    stopped = set(for_all_plans.filter(stop_sell=True).values_list("room_type", "date"))
    free: dict[str, dict[date, int]] = defaultdict(dict)
    for mapping in mappings:
        type_id = mapping.room_type_id
        for night in nights:
            # The overbooking limit must not open a type that is closed, or has no rooms.
            is_shut = (type_id, night) in stopped or catalogue.closure(type_id, night)
            left = 0 if is_shut or not catalogue.sizes[type_id] else availability.sellable(type_id, night)
            free[mapping.code][night] = max(left - mapping.held_back, 0)
    return dict(free)


def _cells(
    rate: RateMapping, type_id: int, catalogue: Catalogue, calendar: RateCalendar, nights: list[date]
) -> dict[date, Cell]:
    plan = catalogue.plans[rate.plan_id]
    board = _board(rate, catalogue)
    if plan not in catalogue.public_plans or (board and why_not_board(board.code, plan, catalogue)):
        return dict.fromkeys(nights, _CLOSED)
    cells = {}
    for night in nights:
        price = calendar.rate(plan, type_id, night) or None
        rules = calendar.binding(plan, type_id, night)
        cells[night] = rules._replace(price=price, stop_sell=rules.stop_sell or price is None)
    return cells


def _tariff(
    hotel: Property, channel: Channel, rate: RateMapping, room: ListedRoom, cells: dict[date, Cell]
) -> Tariff:
    catalogue = catalogue_of(hotel)
    plan = catalogue.plans[rate.plan_id]
    board = _board(rate, catalogue)
    kinds = [ChargeKind.LODGING, ChargeKind.BOARD] if board and board.price else [ChargeKind.LODGING]
    taxes = [tax_on(catalogue, kind, night) for kind in kinds for night in (min(cells), max(cells))]
    return Tariff(
        room=room,
        code=rate.code,
        name=", ".join(_name_parts(rate, catalogue)),
        board=board.code if board else "",
        meals=frozenset(meal for meal in MEALS if getattr(board, meal, False)),
        conditions=Conditions.of(plan, catalogue),
        markup=channel.markup,
        currency=hotel.currency,
        includes_tax=all(tax.is_included or not tax.percent for tax in taxes),
        nights=cells,
    )


def _board(rate: RateMapping, catalogue: Catalogue) -> Board | None:
    """The one that is mapped, or else the plan's own."""
    chosen = (board for board in catalogue.boards.values() if board.pk == rate.board_id)
    return next(chosen, None) or included_board(catalogue.plans[rate.plan_id], catalogue)
