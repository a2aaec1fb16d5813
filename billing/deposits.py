"""Which deposits are due, and which have not come."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Prefetch, Q, QuerySet, Sum

from billing.audit_events import AmountDue, DepositRequested
from billing.folios import Owner, first_folio, folios_of
from billing.ledger import open_ledger
from billing.models import DepositRequest, Part, Payment
from billing.routing import Routing
from reservations.models import Block, Night, Reservation, Stay
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.pricing.quote import ZERO, Quote
from resort_core.bulk_writes import batches
from resort_core.models import Property, User
from resort_core.refusals import Refusal

MAX_INSTALMENTS = 6


@dataclass(frozen=True)
class Instalment:
    owner: Owner
    due_on: date
    amount: Decimal
    unpaid: Decimal
    arrival: date | None


def deposits_of(owner: Owner, hotel: Property) -> list[Instalment]:
    return deposits_of_all([owner], hotel)


def deposits_of_all(owners: Sequence[Owner], hotel: Property) -> list[Instalment]:
    reservations = [owner for owner in owners if isinstance(owner, Reservation)]
    blocks = [owner for owner in owners if isinstance(owner, Block)]
    return _schedule(list(_expected_stays().filter(reservation__in=reservations)), blocks, hotel)


def next_deposit(owner: Owner, hotel: Property) -> Decimal:
    """What is unpaid of the first instalment that is not paid in full."""
    return next((instalment.unpaid for instalment in deposits_of(owner, hotel) if instalment.unpaid), ZERO)


def unpaid_deposits(hotel: Property) -> list[Instalment]:
    """Of stays and groups that have yet to arrive, the earliest first."""
    asked = DepositRequest.objects.all()
    has_deposit_terms = Q(terms__has_key="deposit_due") & ~Q(terms__deposit_due="")
    was_asked = Q(reservation__in=asked.values("folio__reservation"))
    stays = _expected_stays().filter(has_deposit_terms | was_asked)
    blocks = Block.objects.filter(
        pk__in=asked.values("folio__block"), lines__arrival__gte=hotel.business_date, cancelled_on=None
    )
    schedule = _schedule(list(stays), list(blocks.distinct()), hotel)
    owing = [instalment for instalment in schedule if instalment.unpaid]
    return sorted(owing, key=lambda instalment: (instalment.due_on, instalment.owner.pk))


def can_ask_deposit(owner: Owner, stays: Iterable[Stay]) -> bool:
    """Of a group at any time, and of a reservation while one of its stays is still to come."""
    return isinstance(owner, Block) or any(stay.status in Stay.EXPECTED for stay in stays)


def request_deposits(*, owner: Owner, instalments: Sequence[tuple[date, Decimal]], user: User | None) -> None:
    """In place of the booked terms. With no instalment, no deposit is asked for."""
    with open_ledger(user) as ledger:
        if len(instalments) > MAX_INSTALMENTS or any(amount <= 0 for _, amount in instalments):
            raise Refusal(
                "deposit_instalments_invalid",
                "A deposit has up to {most} instalments, each above zero.",
                most=MAX_INSTALMENTS,
            )
        folio = first_folio(owner)
        DepositRequest.objects.filter(folio__in=folios_of(owner)).delete()
        # A request for nothing still takes the place of the booked terms.
        for due_on, amount in instalments or [(ledger.today, ZERO)]:
            folio.deposit_requests.create(due_on=due_on, amount=amount)
        asked = [AmountDue(ledger.money(amount), due_on) for due_on, amount in instalments]
        ledger.log(folio, DepositRequested(asked))


def _expected_stays() -> QuerySet[Stay]:
    nights = Prefetch("nights", Night.objects.filter(released_on=None).order_by("date"))
    stays = Stay.objects.filter(status__in=Stay.EXPECTED, is_online_hold=False)
    return stays.select_related("reservation__guest").prefetch_related(nights)


def _schedule(stays: Sequence[Stay], blocks: Sequence[Block], hotel: Property) -> list[Instalment]:
    stays_of: dict[Reservation, list[Stay]] = defaultdict(list)
    for stay in stays:
        stays_of[stay.reservation].append(stay)
    instalments: list[Instalment] = []
    for reservations in batches(list(stays_of), 500):
        paid, asked = _paid_and_asked("folio__reservation", reservations)
        routing = Routing(reservations)
        for reservation in reservations:
            own_stays = stays_of[reservation]
            due = asked[reservation.pk] or _by_terms(own_stays, routing, hotel)
            arrival = min(stay.arrival for stay in own_stays)
            instalments += _instalments(reservation, due, paid[reservation.pk], arrival)
    for groups in batches(blocks, 500):
        paid, asked = _paid_and_asked("folio__block", groups)
        for group in groups:
            instalments += _instalments(group, asked[group.pk], paid[group.pk], None)
    return instalments


def _paid_and_asked(
    owner_field: str, owners: Sequence[Owner]
) -> tuple[dict[int, Decimal], dict[int, list[tuple[date, Decimal]]]]:
    """By the owner's id: what is paid, and the instalments that staff asked for."""
    is_theirs = Q(**{f"{owner_field}__in": owners})
    payments = Payment.objects.filter(is_theirs).order_by().values_list(owner_field)
    paid = defaultdict(Decimal, payments.annotate(Sum("amount")))
    requests = DepositRequest.objects.filter(is_theirs)
    asked = defaultdict(list)
    for owner_id, due_on, amount in requests.values_list(owner_field, "due_on", "amount"):
        asked[owner_id].append((due_on, amount))
    return paid, asked


def _by_terms(stays: Sequence[Stay], routing: Routing, hotel: Property) -> list[tuple[date, Decimal]]:
    """A guest whose lodging goes to a company or a master folio owes no deposit."""
    due: dict[date, Decimal] = defaultdict(Decimal)
    for stay in stays:
        folio = routing.folio(stay.reservation_id, Part.LODGING)
        quote = Quote.of(stay, stay.nights.all(), hotel.currency)
        deposit = Terms.of_stay(stay).deposit(stay.arrival, quote)
        if deposit and not (folio.company_id or folio.block_id):
            due_on, amount = deposit
            due[due_on] += amount
    return sorted(due.items())


def _instalments(
    owner: Owner, due: Iterable[tuple[date, Decimal]], paid: Decimal, arrival: date | None
) -> Iterable[Instalment]:
    for due_on, amount in due:
        if amount:
            yield Instalment(owner, due_on, amount, max(amount - paid, ZERO), arrival)
            paid = max(paid - amount, ZERO)
