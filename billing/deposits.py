"""Which deposits are due, and which have not come."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Prefetch, Q, QuerySet, Sum

from billing.folios import Owner, Routing, first_folio, folios_of
from billing.ledger import open_ledger
from billing.models import DepositRequest, Part, Payment
from reservations.models import Block, Night, Reservation, Stay
from reservations.pricing.policy_terms import Terms
from reservations.pricing.quote import ZERO, Quote
from resort_core.bulk_writes import batches
from resort_core.dates import short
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
    if isinstance(owner, Block):
        return _schedule([], [owner], hotel)
    return _schedule(list(_expected().filter(reservation=owner)), [], hotel)


def unpaid_deposits(hotel: Property) -> list[Instalment]:
    """Of stays and groups that have yet to arrive, the earliest first."""
    asked = DepositRequest.objects.all()
    stays = _expected().filter(
        Q(terms__has_key="deposit_due") & ~Q(terms__deposit_due="")
        | Q(reservation__in=asked.values("folio__reservation"))
    )
    blocks = Block.objects.filter(
        pk__in=asked.values("folio__block"), lines__arrival__gte=hotel.business_date, cancelled_on=None
    )
    owing = (row for row in _schedule(list(stays), list(blocks.distinct()), hotel) if row.unpaid)
    return sorted(owing, key=lambda row: (row.due_on, row.owner.pk))


def request_deposits(*, owner: Owner, instalments: Sequence[tuple[date, Decimal]], user: User | None) -> None:
    """In place of the booked terms. With no instalment, no deposit is asked for."""
    with open_ledger(user) as ledger:
        if len(instalments) > MAX_INSTALMENTS or any(amount <= 0 for _, amount in instalments):
            raise Refusal(f"A deposit has up to {MAX_INSTALMENTS} instalments, each above zero.")
        folio = first_folio(owner)
        DepositRequest.objects.filter(folio__in=folios_of(owner)).delete()
        for due_on, amount in instalments or [(ledger.today, ZERO)]:
            folio.deposit_requests.create(due_on=due_on, amount=amount)
        asked = ", ".join(f"{ledger.money(amount)} by {short(due_on)}" for due_on, amount in instalments)
        ledger.log(folio, f"deposit asked for: {asked or 'none'}")


def _expected() -> QuerySet[Stay]:
    nights = Prefetch("nights", Night.objects.filter(released_on=None).order_by("date"))
    stays = Stay.objects.filter(status__in=Stay.EXPECTED, is_checkout=False).select_related(
        "reservation__guest"
    )
    return stays.prefetch_related(nights)


def _schedule(stays: Sequence[Stay], blocks: Sequence[Block], hotel: Property) -> list[Instalment]:
    stays_of: dict[Reservation, list[Stay]] = defaultdict(list)
    for stay in stays:
        stays_of[stay.reservation].append(stay)
    rows: list[Instalment] = []
    kinds: dict[str, Sequence[Owner]] = {"reservation": list(stays_of), "block": blocks}
    for name, everybody in kinds.items():
        for owners in batches(everybody, 500):
            own = {f"folio__{name}__in": owners}
            asked = defaultdict(list)
            payments = Payment.objects.filter(**own).order_by().values_list(f"folio__{name}")
            paid = dict(payments.annotate(Sum("amount")))
            for pk, due_on, amount in DepositRequest.objects.filter(**own).values_list(
                f"folio__{name}", "due_on", "amount"
            ):
                asked[pk].append((due_on, amount))
            routing = Routing(owner for owner in owners if isinstance(owner, Reservation))
            for owner in owners:
                rooms = stays_of[owner] if isinstance(owner, Reservation) else []
                due = asked.get(owner.pk) or _by_terms(rooms, routing, hotel)
                arrival = min((stay.arrival for stay in rooms), default=None)
                rows += _instalments(owner, due, paid.get(owner.pk, ZERO), arrival)
    return rows


def _by_terms(stays: Sequence[Stay], routing: Routing, hotel: Property) -> list[tuple[date, Decimal]]:
    """A guest whose lodging goes to a company or a master folio owes no deposit."""
    due: dict[date, Decimal] = defaultdict(Decimal)
    for stay in stays:
        folio = routing.folio(stay.reservation_id, Part.LODGING)
        quote = Quote.of(stay, stay.nights.all(), hotel.currency)
        deposit = Terms(**stay.terms or {}).deposit(stay.arrival, quote)
        if deposit and not (folio.company_id or folio.block_id):
            due[deposit[0]] += deposit[1]
    return sorted(due.items())


def _instalments(
    owner: Owner, due: Iterable[tuple[date, Decimal]], paid: Decimal, arrival: date | None
) -> Iterable[Instalment]:
    for due_on, amount in due:
        if amount:
            yield Instalment(owner, due_on, amount, max(amount - paid, ZERO), arrival)
            paid = max(paid - amount, ZERO)
