"""A reservation passes to another guest after its deposit was invoiced."""

from billing.advances.shares import held_on, sum_of
from billing.folios import folio_for, folios_of
from billing.ledger import Ledger
from billing.models import Folio, Part
from billing.payers import take_over
from billing.routing import Routing, set_parts
from reservations.models import Guest, Reservation
from resort_core.phrases import Phrase


def hand_over_deposits(ledger: Ledger, reservation: Reservation, earlier: Guest) -> list[Phrase]:
    """A bill follows its reservation, but a folio with an invoice stays with its recipient.

    So the new guest gets a folio of their own. Returns what that does, to be asked about.
    """
    assert reservation.guest is not None
    consequences = []
    for folio in folios_of(reservation).filter(guest=earlier):
        invoices = folio.invoices.without_texts()
        if not invoices or any(not invoice.is_advance for invoice in invoices):
            continue
        if held := sum_of(held_on(folio.pk)):
            consequences.append(
                Phrase(
                    "The deposit of {amount} passes to {guest}. Its invoice to {earlier} gets a credit note.",
                    amount=ledger.money(held),
                    guest=reservation.guest,
                    earlier=earlier,
                )
            )
        target = folio_for(ledger, reservation, reservation.guest)
        set_parts(target, [*target.parts, *_routed_to(folio, reservation)])
        take_over(ledger, folio, target)
    return consequences


def _routed_to(folio: Folio, reservation: Reservation) -> list[Part]:
    routing = Routing([reservation])
    return [part for part in Part if routing.folio(reservation.pk, part) == folio]
