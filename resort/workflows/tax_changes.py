"""Changing a tax, and carrying that to booked stays, their bills and open offers.

The rule is saved at once, so that new sales and postings use it. Booked stays follow in short
transactions. A `TaxChange` stands until all have followed, so a tick finishes what a crash left.
"""

from collections.abc import Collection
from datetime import date, timedelta

from django.utils import timezone

from billing.folios import standing_lines
from billing.ledger import open_ledger
from billing.night_postings import post_stays
from inquiries.models import Offer
from inquiries.offers.open_offers import open_offers
from reservations import lock
from reservations.city_tax_exemptions import add_usual_reasons
from reservations.lock_turns import in_turns
from reservations.models import CityTax, Stay, TaxChange
from reservations.pricing.quote import totals_of
from reservations.sales.price_promises import PricePromise
from reservations.sales.tax_updates import Reach, TaxRule, booked_batches, booked_stays, update_taxes
from reservations.setup.changes import save_item
from resort_core import audit
from resort_core.audit_events import Deleted
from resort_core.bulk_writes import batches, update_rows
from resort_core.models import Property, User
from resort_core.money import Money
from resort_core.phrases import Phrase, Plural

# Until then, the request that made the change is taken to be at work. Doing it twice does no harm.
OVERDUE = timedelta(minutes=1)
BATCH_OFFERS = 200


def save_tax(rule: TaxRule, *, changed: Collection[str], user: User, seen: int | None = None) -> TaxChange:
    """Call `apply_tax_change` afterwards, outside any transaction."""
    with lock.locked_hotel() as hotel:
        save_item(rule, changed=changed, user=user, seen=seen)
        if isinstance(rule, CityTax):
            add_usual_reasons()
        return TaxChange.objects.create(business_date=hotel.business_date, at=timezone.now(), user=user)


def delete_tax(rule: TaxRule, *, user: User) -> TaxChange:
    """Call `apply_tax_change` afterwards, outside any transaction."""
    with lock.locked_hotel() as hotel:
        audit.record(rule, Deleted(str(rule)), user=user)
        rule.delete()
        return TaxChange.objects.create(business_date=hotel.business_date, at=timezone.now(), user=user)


def consequences_of(reach: Reach, hotel: Property) -> list[Phrase]:
    """What the manager is asked about first. Nothing, if no booked stay changes."""
    if not reach.stays:
        return []
    stays = Phrase(
        Plural("It reaches {count:,} booked stay.", "It reaches {count:,} booked stays."), count=reach.stays
    )
    credit_notes = [
        Phrase(
            "Tonight is on {invoice} already. A credit note takes it off, and it is posted again.",
            invoice=number,
        )
        for number in _invoices_reached(reach, hotel.business_date)
    ]
    closed_days = Phrase("Nights that were posted in closed days stay as they are.")
    return [stays, _effect_on_guests(reach, hotel), *credit_notes, closed_days]


def _effect_on_guests(reach: Reach, hotel: Property) -> Phrase:
    amount = Money(abs(reach.difference), hotel.currency)
    if reach.difference > 0:
        return Phrase("Their guests pay {amount} more in all. They get no mail about it.", amount=amount)
    if reach.difference < 0:
        return Phrase("Their guests pay {amount} less in all. They get no mail about it.", amount=amount)
    return Phrase("Their guests pay the same in all, and only the tax within it changes.")


def _invoices_reached(reach: Reach, today: date) -> list[str]:
    """The numbers of those that have tonight on them, and so get a credit note."""
    posted = standing_lines().filter(stay__in=reach.tonight, posting__date=today).exclude(invoice=None)
    return sorted(set(posted.values_list("invoice__number", flat=True)))


def finish_tax_changes() -> None:
    for change in TaxChange.objects.filter(at__lt=timezone.now() - OVERDUE).order_by("id"):
        apply_tax_change(change)


def apply_tax_change(change: TaxChange) -> None:
    _update_booked_stays(change)
    _update_open_offers()
    change.delete()


def _update_booked_stays(change: TaxChange) -> None:
    for ids in in_turns(booked_batches()):
        with open_ledger(change.user) as ledger:
            stays = booked_stays(ids)
            update_taxes(stays, ledger.hotel, change.user, changed_on=change.business_date)
            # Tonight may have been posted, and even invoiced, ahead of the audit.
            in_house = [stay for stay in stays if stay.status == Stay.Status.IN_HOUSE]
            post_stays(ledger, in_house, may_credit=True)


def _update_open_offers() -> None:
    for offers in in_turns(batches(list(open_offers()), BATCH_OFFERS)):
        with lock.locked_hotel() as hotel:
            rows = []
            for offer in offers:
                quotes = [PricePromise.read(room).proposal(hotel).quote for room in offer.rooms]
                rows.append((totals_of(quotes, hotel.currency).total, offer.pk))
            update_rows(Offer, ["total"], rows)
