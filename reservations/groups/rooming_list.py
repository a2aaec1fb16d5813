"""Picks up a block's rooms from a rooming list. It is checked and priced whole before anything is written."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from django.db.models import Count, Max, Q

from reservations.audit_events.groups import NameCorrectedFromRoomingList
from reservations.catalogue import catalogue_of
from reservations.groups.blocks import pickups_of, reservation_in
from reservations.groups.bulk_pickup import NewPickup, booking_pickups
from reservations.groups.rooming_list_file import RoomingRow, read_rooming_list, stay_request_of
from reservations.groups.rooming_list_guests import Guess, NameMatcher
from reservations.guest_matching import is_same_name
from reservations.models import Block, Guest, Reservation, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.profiles import save_profile
from reservations.reservation_edits import locked_for_sales, log
from reservations.sales.date_and_party_limits import check_dates
from reservations.sales.manager_overrides import RulesBroken, enforce
from reservations.sales.proposal import Seller
from resort_core.consequence_warnings import Question
from resort_core.models import Property, User
from resort_core.money import Money
from resort_core.phrases import Phrase, Plural, Sentences
from resort_core.refusals import Refusal
from resort_core.tables.options import Options


@dataclass
class Outcome:
    added: int = 0
    unchanged: int = 0
    corrected: int = 0
    # Guests who have a room already, but another one than the file says.
    differing: list[str] = field(default_factory=list)
    # Guests who have a room, and whom the file leaves out.
    unlisted: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)


class ListQuestion(Question):
    def __init__(self, remarks: Sequence[Phrase], guesses: Sequence[Guess]) -> None:
        super().__init__([*remarks, *(guess.sentence for guess in guesses)])
        self.remarks = remarks
        self.guesses = guesses


def import_rooming_list(
    *,
    block: Block,
    path: Path,
    options: Options,
    user: User | None,
    accepted: str | None = None,
    other_people: Collection[str] = (),
    override: str = "",
) -> Outcome:
    """All or nothing. A guest who has a room in the block already gets no second one.

    `accepted` answers the `ListQuestion`, and `other_people` turns down some of its guesses.
    """
    hotel = Property.current()
    table = read_rooming_list(path, options, hotel)
    basis = _basis(block, hotel)
    block.refresh_from_db()
    if block.cancelled_on:
        raise Refusal(
            "group_cancelled",
            "This group is cancelled. To hold its rooms again, give the block a new release date.",
        )
    stays = pickups_of(block).select_related("reservation__guest", "guest").defer("conditions")
    names = NameMatcher(table.rows, list(stays), other_people, hotel.country)
    plan = _Plan(table.rows, names, block, hotel)
    plan.price(user, override)
    question = ListQuestion(plan.remarks, names.guesses)
    if question.consequences and accepted not in (None, question.token):
        raise question
    with plan.locked(user) as locked:
        if _basis(block, locked) != basis:
            raise Refusal(
                "rooming_list_overtaken",
                "The block, its rooms or the set-up changed while the list was read. Send it again.",
            )
        for row, stay, guest in plan.corrections:
            _correct_name(row, stay, guest, user)
    plan.outcome.unused_columns = table.header.unused
    return plan.outcome


class _Plan:
    """What the list would do, worked out without the lock."""

    def __init__(self, rows: Sequence[RoomingRow], names: NameMatcher, block: Block, hotel: Property) -> None:
        self.names = names
        self.outcome = Outcome(corrected=len(names.corrected))
        self.remarks: list[Phrase] = []
        self.corrections: list[tuple[RoomingRow, Stay, Guest]] = []
        self._block = block
        self._hotel = hotel
        self._wanted: list[tuple[RoomingRow, StayRequest]] = []
        self._pickups: list[NewPickup] = []
        lines = list(block.lines.all())
        for row in rows:
            with _about(row):
                self._add(row, stay_request_of(row, block, lines, catalogue_of(hotel)))
        if names.is_whole_list:
            self.outcome.unlisted = [stay.title for stay in names.unlisted()]

    def _add(self, row: RoomingRow, stay_request: StayRequest) -> None:
        stay = self.names.stays.get(row.number)
        if stay is None:
            check_dates(stay_request.arrival, stay_request.departure, self._hotel.business_date)
            self._wanted.append((row, stay_request))
            self.outcome.added += 1
            if lookalike := self.names.lookalikes.get(row.number):
                self.remarks.append(
                    Phrase(
                        "{name} gets a further room, although “{alike}” has one. "
                        "To correct a spelling, import the whole list instead.",
                        name=row.guest_name,
                        alike=lookalike.title,
                    )
                )
            return
        if row.number in self.names.corrected:
            self.corrections.append((row, stay, self.names.guest_for(row)))
        if _is_as_listed(stay, stay_request):
            self.outcome.unchanged += 1
        else:
            self.outcome.differing.append(row.guest_name)

    def price(self, user: User | None, override: str) -> None:
        if not self._wanted:
            return
        first = min(stay_request.arrival for _, stay_request in self._wanted)
        last = max(stay_request.departure for _, stay_request in self._wanted)
        seller = Seller(self._hotel, reservation_in(self._block), first, last, user)
        self._counted = seller.availability
        for row, stay_request in self._wanted:
            with _about(row):
                if not (seller.group_price and seller.group_price.lines_for(stay_request)):
                    raise Refusal(
                        "block_has_no_more_rooms",
                        "The block holds no more rooms of this type for these nights. "
                        "Change the block first.",
                    )
                proposal = seller.propose(stay_request)
                overridden = enforce(proposal.broken_rules, override=override, user=user)
            seller.take(stay_request)
            self._pickups.append(NewPickup(self.names.guest_for(row), proposal, row.notes, overridden))
            if proposal.nights_outside_block:
                total = Money(proposal.quote.total, self._hotel.currency)
                self.remarks.append(_outside_the_block(row, proposal.nights_outside_block, total))
        if late := sum(pickup.proposal.is_after_release for pickup in self._pickups):
            self.remarks.insert(0, _after_the_release(late, self._block))

    def locked(self, user: User | None) -> AbstractContextManager[Property]:
        """Takes the lock, and books the new rooms unless what is done under it is refused."""
        if not self._pickups:
            return locked_for_sales()
        return booking_pickups(self._pickups, self._block, self._hotel, self._counted, user)


def _outside_the_block(row: RoomingRow, nights: int, total: Money) -> Phrase:
    return Phrase(
        Plural(
            "{row}: {count} night outside the block, at the plan's price. The stay costs {total}.",
            "{row}: {count} nights outside the block, at the plan's price. The stay costs {total}.",
        ),
        row=row,
        count=nights,
        total=total,
    )


def _after_the_release(rooms: int, block: Block) -> Phrase:
    return Phrase(
        Plural(
            "{count} room is booked at the agreed price, although the block was released on {day}.",
            "{count} rooms are booked at the agreed price, although the block was released on {day}.",
        ),
        count=rooms,
        day=block.release_on,
    )


@contextmanager
def _about(row: RoomingRow) -> Iterator[None]:
    try:
        yield
    except RulesBroken as broken:
        raise RulesBroken([Phrase("{row}: {rules}", row=row, rules=Sentences(broken.rules))]) from None
    except Refusal as refusal:
        raise Refusal("rooming_row_refused", "{row}: {refusal}", row=row, refusal=refusal) from None


def _basis(block: Block, hotel: Property) -> tuple[object, ...]:
    """What the list was judged and priced by, apart from the rooms that are free."""
    pickups = Reservation.objects.filter(block=block).aggregate(Count("pk"), Max("version"))
    version = Block.objects.values_list("version", flat=True).get(pk=block.pk)
    return hotel.business_date, hotel.catalogue_stamp, version, pickups


def _is_as_listed(stay: Stay, stay_request: StayRequest) -> bool:
    stored = StayRequest.of(stay)
    return (
        stay.status not in Stay.RELEASED
        and stay_request.nights == stored.nights
        and stay_request.room_type_id == stored.room_type_id
        and stay_request.party == stored.party
        and stay_request.board in ("", stored.board)
    )


def _correct_name(row: RoomingRow, stay: Stay, listed: Guest, user: User | None) -> None:
    """`listed` is the profile that the row stands for by its new spelling."""
    had = stay.profile
    assert had is not None
    elsewhere = Stay.objects.filter(Q(guest=had) | Q(reservation__guest=had))
    # The wrong spelling may have matched somebody else, whose profile must keep its name.
    may_be_another = elsewhere.exclude(reservation__block=stay.reservation.block_id).exists()
    is_same_person = listed.pk == had.pk or is_same_name(had.name, row.guest_name)
    if is_same_person or not (listed.pk or may_be_another):
        had.name = row.guest_name
        save_profile(had, changed=["name"], user=user)
    else:
        if not listed.pk:
            save_profile(listed, changed=[], user=user)
        holder = stay if stay.guest else stay.reservation
        holder.guest = listed
        holder.save(update_fields=["guest"])
    log(stay.reservation, NameCorrectedFromRoomingList(), user=user)
