"""Keeps what is posted for a stay equal to what it was promised for the nights that have come."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import QuerySet

from billing.corrections import Charge, Share, carry_on, take_back, with_allowances
from billing.folios import PART_OF, Owner, Routing, standing_lines
from billing.ledger import Ledger, open_ledger
from billing.models import Item, Kind, Line, Posting
from reservations.catalogue import catalogue_of
from reservations.models import Block, Night, Stay
from reservations.pricing.quote import Quote, Tax
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.taxes import city_tax_payers, first_open_night, under_the_law, with_taxes
from resort_core.bulk_writes import batches
from resort_core.models import Property, User
from resort_core.money import share_out
from resort_core.roles import Right

_Key = tuple[int, date, str, int]
# Marks the cancellation fee for a night that was dropped from a stay that goes ahead.
DROPPED = 1


def line_for(
    stay: Stay,
    day: date,
    item: Item,
    kind: str,
    amount: Decimal,
    tax: Tax,
    *,
    extra: int = 0,
    guests: int = 0,
) -> Line:
    """With its posting, and neither saved."""
    priced = {"stay": stay, "date": day, "item": item, "amount": amount}
    priced |= {"tax_percent": tax.percent, "tax_included": tax.is_included}
    posting = Posting(extra=extra, guests=guests, **priced)
    return Line(posting=posting, kind=kind, room_type_id=stay.taken_type_id, **priced)


def promised_lines(stays: Sequence[Stay], hotel: Property) -> dict[Stay, list[Line]]:
    """Each stay's whole price, night by night."""
    nights = defaultdict(list)
    for part in batches(stays, 900):
        for night in Night.objects.filter(stay__in=part, released_on=None).order_by("date"):
            nights[night.stay_id].append(night)
    return {stay: list(_promised(stay, nights[stay.pk], hotel)) for stay in stays}


def lines_to_come(stays: Iterable[Stay], hotel: Property) -> list[Line]:
    """What the stays have yet to be charged, each line on the folio that it will go to."""
    holding = [stay for stay in stays if stay.is_holding]
    posted = _posted(holding)
    routing = Routing(stay.reservation for stay in holding)
    promised = promised_lines(holding, hotel).values()
    return _routed([line for lines in promised for line in lines if _key(line) not in posted], routing)


def post_stays(
    ledger: Ledger,
    stays: Sequence[Stay],
    *,
    through: date | None = None,
    afresh: bool = False,
    may_credit: bool = False,
) -> list[Line]:
    """Posts what is missing up to that night, and takes back what no longer holds. It can run twice.

    Without `through`, guests in the house are charged up to last night, and guests who have left for all
    their nights. Past nights stand as they were posted, unless `afresh`. Taking back what is on an
    invoice needs the right to issue credit notes, unless `may_credit`.
    """
    posted = _posted(stays)
    stays_by_id = {stay.pk: stay for stay in stays}
    arrived = [stay for stay in stays if stay.status in (Stay.Status.IN_HOUSE, Stay.Status.STAYED)]
    promised = {
        _key(line): line for lines in promised_lines(arrived, ledger.hotel).values() for line in lines
    }

    def holds(posting: Posting, now: Line | None) -> bool:
        stay = stays_by_id[posting.stay_id]
        if (posting.item, posting.extra) == (Item.CANCELLATION, DROPPED):
            return not stay.arrival <= posting.date < stay.departure
        if posting.item in (Item.CANCELLATION, Item.NO_SHOW):
            return stay.status in Stay.RELEASED
        if posting.item == Item.EARLY_DEPARTURE:
            return stay in arrived and posting.date >= stay.departure
        return now is not None and (now.amount, now.tax) == (posting.amount, posting.tax)

    # An imported price follows the tax rates, which may have been corrected since.
    settled = {
        (p.stay_id, p.date)
        for key, p in posted.items()
        if p.item == Item.LODGING and p.date < ledger.today and key in promised and not afresh
    }

    def is_settled(key: _Key) -> bool:
        return key[:2] in settled and key[2] in (Item.LODGING, Item.BOARD, Item.CITY_TAX)

    outdated = {key for key, p in posted.items() if not is_settled(key) and not holds(p, promised.get(key))}
    taken = withdraw(ledger, [posted[key] for key in outdated], may_credit=may_credit)
    repriced = {
        key for key in outdated if key in promised and min(posted[key].amount, promised[key].amount) > 0
    }
    for key in repriced:
        _post_as_before(ledger, promised[key], posted[key], taken[posted[key].pk])
    last = through or ledger.today - timedelta(1)
    was_billed = {key[:2] for key, posting in posted.items() if posting.item in (Item.LODGING, Item.DAY_USE)}
    due = [
        line
        for key, line in promised.items()
        if (key not in posted or key in outdated - repriced)
        and not is_settled(key)
        and (line.date <= last or key[:2] in was_billed or stays_by_id[key[0]].status == Stay.Status.STAYED)
    ]
    return post_promised(ledger, due)


def post_tonight(*, owner: Owner, user: User | None) -> None:
    """Ahead of the night audit, for guests who want their invoice the evening before they leave."""
    with open_ledger(user) as ledger:
        own = {"reservation__block" if isinstance(owner, Block) else "reservation": owner}
        lines = post_stays(ledger, list(in_house().filter(**own)), through=ledger.today)
        for folio in {line.folio for line in lines}:
            ledger.log(folio, "posted up to tonight")


def in_house() -> QuerySet[Stay]:
    return Stay.objects.filter(status=Stay.Status.IN_HOUSE).select_related("reservation", "guest")


def post_promised(ledger: Ledger, lines: list[Line]) -> list[Line]:
    if not lines:
        return []
    routing = Routing(line.stay.reservation for line in lines if line.stay)
    routing.open_first_folios()
    Posting.objects.bulk_create([line.posting for line in lines if line.posting], batch_size=500)
    return ledger.post(_routed(lines, routing))


def withdraw(
    ledger: Ledger, postings: Sequence[Posting], *, may_credit: bool = False
) -> dict[int | None, list[Charge]]:
    """Wherever their lines have been moved to. Returns those by posting."""
    taken = defaultdict(list)
    for part in batches(postings, 900):
        charges = with_allowances(standing_lines().filter(posting__in=part))
        if not may_credit and (invoice := next((c.line.invoice for c in charges if c.line.invoice_id), None)):
            ledger.require(Right.GIVE_REFUNDS, f"This takes back a charge on {invoice.number}. A credit note")
        take_back(ledger, charges)
        Posting.objects.filter(pk__in=[posting.pk for posting in part]).update(is_withdrawn=True)
        for charge in charges:
            taken[charge.line.posting_id].append(charge)
    return taken


def _post_as_before(ledger: Ledger, new: Line, old: Posting, charges: list[Charge]) -> None:
    """At its new price, with each payer's share, discounts and waivers in the same proportion."""
    assert new.posting is not None
    new.posting.save()
    amounts = [charge.line.amount for charge in charges]
    shares = []
    for charge, amount in zip(
        charges, share_out(new.amount, [*amounts, old.amount - sum(amounts)], ledger.currency), strict=False
    ):
        *allowed, _ = share_out(
            amount, [*(-line.amount for line in charge.allowances), charge.value], ledger.currency
        )
        shares.append(Share(charge, charge.line.folio, amount, [-part for part in allowed]))
    changes = {name: getattr(new, name) for name in ("text", "room_type_id", "tax_percent", "tax_included")}
    carry_on(ledger, shares, new, posting_id=new.posting.pk, **changes)


def _promised(stay: Stay, nights: list[Night], hotel: Property) -> Iterator[Line]:
    catalogue = catalogue_of(hotel)
    stay_request = StayRequest.of(stay)
    types = {n.date: n.room_type_id for n in nights}
    quote = with_taxes(Quote.of(stay, nights, hotel.currency), stay_request, catalogue)
    # A change of tax may still be on its way through the booked stays.
    quote = under_the_law(quote, stay_request, catalogue, first_open_night(stay, hotel.business_date))
    for night in quote.nights:
        day = night.date
        item = Item.DAY_USE if quote.is_day_use else Item.LODGING
        lodging = line_for(
            stay,
            day,
            item,
            Kind.LODGING,
            night.price - night.board_price,
            night.lodging_tax,
            guests=stay.guests,
        )
        lodging.room_type_id = types.get(day, stay.taken_type_id)
        lodging.text = catalogue.types[lodging.room_type_id].name
        yield lodging
        if night.board_price:
            board = line_for(stay, day, Item.BOARD, Kind.BOARD, night.board_price, night.board_tax)
            board.text = catalogue.board_name(stay.board)
            yield board
        if night.city_tax:
            payers = city_tax_payers(catalogue, stay_request, day)
            yield line_for(stay, day, Item.CITY_TAX, Kind.CITY_TAX, night.city_tax, Tax(), guests=payers)
    for extra in quote.extras:
        for day, quantity in quote.quantities(extra).items():
            line = line_for(
                stay, day, Item.EXTRA, extra.kind, extra.price * quantity, extra.tax_on(day), extra=extra.id
            )
            line.text = extra.name
            line.quantity = quantity
            yield line


def _key(record: Line | Posting) -> _Key:
    posting = record.posting if isinstance(record, Line) else record
    assert posting is not None
    return posting.stay_id, posting.date, posting.item, posting.extra


def _posted(stays: Sequence[Stay]) -> dict[_Key, Posting]:
    parts = (Posting.objects.filter(stay__in=part, is_withdrawn=False) for part in batches(stays, 900))
    return {_key(posting): posting for part in parts for posting in part}


def _routed(lines: list[Line], routing: Routing) -> list[Line]:
    for line in lines:
        assert line.stay is not None
        line.folio = routing.folio(line.stay.reservation_id, PART_OF[line.item])
    return lines
