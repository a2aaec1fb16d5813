"""A bill's folios: who pays each, and which of a stay's charges go to it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from billing.audit_events import FolioOpened
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Item, Line, Part
from reservations.guest_matching import is_same_name
from reservations.models import Block, Company, Guest, Reservation, Stay
from resort_core.refusals import Refusal
from resort_core.text import fold

MAX_FOLIOS = 40
PART_OF: dict[str, Part] = {
    Item.LODGING: Part.LODGING,
    Item.DAY_USE: Part.LODGING,
    Item.PROMOTION_ENDED: Part.LODGING,
    Item.BOARD: Part.BOARD,
    Item.EXTRA: Part.EXTRAS,
    Item.CITY_TAX: Part.CITY_TAX,
    Item.CANCELLATION: Part.FEES,
    Item.NO_SHOW: Part.FEES,
    Item.EARLY_DEPARTURE: Part.FEES,
}

Owner = Reservation | Block


def named_folios() -> QuerySet[Folio]:
    return Folio.objects.select_related("company", "guest", "reservation__guest", "block")


def bill_folios() -> QuerySet[Folio]:
    """Those that take charges: all but companies' accounts."""
    return named_folios().exclude(reservation=None, block=None)


def company_account_folios() -> QuerySet[Folio]:
    """A company can have several: two profiles that were merged may have had one each."""
    return Folio.objects.filter(reservation=None, block=None)


def account_of(company: Company) -> Folio:
    """Under the lock. It is opened when it is first needed."""
    account = company_account_folios().filter(company=company).first()
    return account or Folio.objects.create(company=company, number=1)


def folios_of(owner: Owner) -> QuerySet[Folio]:
    return named_folios().filter(**_owner_field(owner))


def first_folio(owner: Owner) -> Folio:
    """It is opened when it is first needed, so that a history of stays has no folios."""
    if folio := folios_of(owner).first():
        return folio
    with open_ledger(None):
        payer = {"company_id": owner.company_id} if isinstance(owner, Block) else {}
        return Folio.objects.get_or_create(number=1, defaults=payer, **_owner_field(owner))[0]


def add_folio(ledger: Ledger, owner: Owner, payer: Company | Guest | None) -> Folio:
    first_folio(owner)
    number = folios_of(owner).count() + 1
    if number > MAX_FOLIOS:
        raise Refusal("too_many_folios", "A bill has at most {most} folios.", most=MAX_FOLIOS)
    folio = Folio(number=number, **_owner_field(owner))
    set_payer(folio, payer)
    ledger.log(folio, FolioOpened())
    return folio


def folio_for(ledger: Ledger, owner: Owner, payer: Company | Guest) -> Folio:
    """The one that this payer has on the bill, or a new one."""
    first_folio(owner)
    known = (folio for folio in folios_of(owner) if payer.pk and folio.payer == payer)
    return next(known, None) or add_folio(ledger, owner, payer)


def set_payer(folio: Folio, payer: Company | Guest | None) -> None:
    if isinstance(payer, Guest) and payer.pk is None:
        payer.search_name = fold(payer.name)
        payer.save()
    folio.company = payer if isinstance(payer, Company) else None
    folio.guest = payer if isinstance(payer, Guest) else None
    folio.is_anonymous = False
    folio.save(update_fields=["company", "guest", "is_anonymous"] if folio.pk else None)


def guest_named(owner: Owner, name: str) -> Guest:
    """Somebody of that name who is on this bill already, or a new guest. Strangers may share a name."""
    known = [folio.guest for folio in folios_of(owner)]
    if isinstance(owner, Reservation):
        known += [owner.guest, *(stay.guest for stay in owner.stays.select_related("guest"))]
    namesakes = (guest for guest in known if guest and is_same_name(guest.name, name))
    return next(namesakes, Guest(name=name))


def set_parts(folio: Folio, parts: Collection[str]) -> None:
    """A part goes to one folio of a bill."""
    for other in folios_of(folio.owner).exclude(pk=folio.pk):
        other.parts = [part for part in other.parts if part not in parts]
        other.save(update_fields=["parts"])
    folio.parts = [part for part in Part.values if part in parts]
    folio.save(update_fields=["parts"])


class Routing:
    """A part goes to the reservation's folio that asks for it, else to the group's, else to the first."""

    def __init__(self, reservations: Iterable[Reservation]) -> None:
        self._reservations = {reservation.pk: reservation for reservation in reservations}
        blocks = {reservation.block_id for reservation in self._reservations.values()} - {None}
        self._own: dict[int | None, list[Folio]] = defaultdict(list)
        self._masters: dict[int | None, list[Folio]] = defaultdict(list)
        for folio in Folio.objects.filter(Q(reservation__in=self._reservations) | Q(block__in=blocks)):
            if folio.block_id:
                self._masters[folio.block_id].append(folio)
            else:
                self._own[folio.reservation_id].append(folio)

    def open_first_folios(self) -> None:
        """Under the lock."""
        missing = [Folio(reservation_id=pk, number=1) for pk in self._reservations if not self._own[pk]]
        for folio in Folio.objects.bulk_create(missing, batch_size=500):
            self._own[folio.reservation_id].append(folio)

    def folio(self, reservation_id: int, part: str | None) -> Folio:
        """Where the reservation has no folio yet, one that is not saved."""
        own = self._own[reservation_id]
        masters = self._masters[self._reservations[reservation_id].block_id]
        for folio in (*own, *masters):
            if part in folio.parts:
                return folio
        return own[0] if own else Folio(reservation_id=reservation_id, number=1)


def parts_paid_by_group(group: Block, own_folios: Iterable[Folio]) -> list[Part]:
    """What a reservation of the group, which has these folios, leaves to the master folios."""
    routed = set()
    for master in folios_of(group):
        routed.update(master.parts)
    for folio in own_folios:
        routed.difference_update(folio.parts)
    return [part for part in Part if part in routed]


def standing_lines() -> QuerySet[Line]:
    """Neither reversed nor a reversal."""
    return Line.objects.filter(reverses=None, reversal=None).order_by("id")


def uninvoiced_lines(folio: Folio) -> QuerySet[Line]:
    return standing_lines().filter(folio=folio, invoice=None)


def is_on_bill(owner: Owner) -> Q:
    """For a query of stays."""
    return Q(reservation__block=owner) if isinstance(owner, Block) else Q(reservation=owner)


def partners_of(folio: Folio) -> tuple[int | None, ...]:
    """The booking's company and agent, who are the likeliest to pay."""
    owner = folio.owner
    return (owner.company_id, owner.agent_id) if isinstance(owner, Reservation) else (owner.company_id,)


def _owner_field(owner: Owner) -> dict[str, int]:
    return {"block_id" if isinstance(owner, Block) else "reservation_id": owner.pk}


def stays_are_over(folio: Folio) -> bool:
    """Its guests have all left or cancelled, so no check-out will ask for its balance."""
    if not folio.reservation_id:
        return False
    return not Stay.objects.filter(reservation=folio.reservation_id, status__in=Stay.HOLDING).exists()


def folio_of_stay(stay: Stay) -> Folio:
    """The room's own guest's, or else the booker's. A company's only if neither has one."""
    first = first_folio(stay.reservation)
    folios = list(folios_of(stay.reservation))
    for guest in filter(None, (stay.guest, stay.reservation.guest)):
        for folio in folios:
            if folio.payer == guest:
                return folio
    return first


def stay_in_room(number: str) -> Stay:
    """Under the lock, so that no room is charged as its guests leave."""
    stay = Stay.objects.filter(status=Stay.Status.IN_HOUSE, room__number__iexact=number).first()
    if stay is None:
        raise Refusal(
            "nobody_in_room", "Nobody is checked in to room {number}.", number=number, field="room_number"
        )
    return stay


def only_stay_of(folio: Folio) -> Stay | None:
    """The room that a charge on this folio is for, if its reservation has just one."""
    stays = list(Stay.objects.filter(reservation=folio.reservation_id or 0)[:2])
    return stays[0] if len(stays) == 1 else None


def refuse_company_account(folio: Folio) -> None:
    if folio.is_account:
        raise Refusal(
            "folio_is_company_account",
            "This is a company's account. Name a folio of a reservation or a group.",
            field="folio",
        )
