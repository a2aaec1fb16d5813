"""Pricing a stay for the party that its occupants' dates of birth give."""

from decimal import Decimal
from typing import NamedTuple

from django.db import transaction

from billing.city_tax_recount import recount_city_tax
from billing.ledger import open_ledger
from reservations.models import Stay
from reservations.occupants.party import Party
from reservations.reservation_edits import editing
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.new_reservation import refuse_other_total
from resort.workflows.stay_change import amended_request, change_stay
from resort_core.models import User
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal


class Repricing(NamedTuple):
    before: Decimal
    after: Decimal
    # What it does besides, such as to the city tax of nights that are closed.
    notices: list[Phrase]

    @property
    def difference(self) -> Decimal:
        return self.after - self.before


def preview_ages(stay: Stay, user: User | None) -> Repricing:
    """A rehearsal, so that it raises and counts exactly what `apply_ages` does."""
    with transaction.atomic():
        repricing = apply_ages(stay=Stay.objects.get(pk=stay.pk), user=user)
        transaction.set_rollback(True)
    return repricing


def apply_ages(
    *, stay: Stay, user: User | None, seen: int | None = None, expected_total: Decimal | None = None
) -> Repricing:
    with editing(stay, seen) as hotel:
        ages = Party(stay, hotel).other_ages
        if ages is None:
            raise Refusal("party_as_booked", "The occupants are the party that is booked.")
        change = change_stay(stay=stay, stay_request=amended_request(stay, ages._asdict()), user=user)
        with open_ledger(user) as ledger:
            notices = recount_city_tax(ledger, stay)
        total = StayAsBooked.of(stay, hotel.currency).quote.total
        refuse_other_total(total, expected_total, hotel.currency)
        return Repricing(change.before.quote.total, total, notices)
