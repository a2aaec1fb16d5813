"""The folios that staff can choose for a move or a split, on this bill or another."""

from django.db.models import Q

from billing.folios import first_folio, folio_for, folios_of, partners_of
from billing.ledger import Ledger
from billing.models import Folio
from reservations.catalogue import catalogue_of
from reservations.models import Company, Guest, Reservation, Stay
from resort_core.models import Property
from resort_core.refusals import Refusal

# A folio, or somebody who is to have one on this bill.
Target = Folio | Company | Guest


def target_folio(ledger: Ledger, target: Target, beside: Folio) -> Folio:
    return target if isinstance(target, Folio) else folio_for(ledger, beside.owner, target)


def targets_on_the_bill(folio: Folio, hotel: Property) -> list[Folio | Company]:
    """Its other folios, its group's, and the booking's company or agent if they have none yet."""
    owner = folio.owner
    folios = list(folios_of(owner))
    if isinstance(owner, Reservation) and owner.block:
        # A master folio is opened when it is first needed.
        first_folio(owner.block)
        folios += folios_of(owner.block)
    companies = catalogue_of(hotel).companies
    without_folio = set(partners_of(folio)) - {other.company_id for other in folios}
    others = [other for other in folios if other != folio]
    return [*others, *(companies[pk] for pk in without_folio if pk)]


def folio_on_another_bill(reference_or_room: str, source: Folio) -> Folio:
    """Its first folio. But a company's credit goes to the folio that the company has there."""
    in_room = Stay.objects.filter(status=Stay.Status.IN_HOUSE, room__number__iexact=reference_or_room)
    has_reference = Q(reference__in={reference_or_room, reference_or_room.upper()})
    found = list(Reservation.objects.filter(Q(pk__in=in_room.values("reservation")) | has_reference)[:2])
    if not found:
        raise Refusal("other_bill_not_found", "No reservation has this reference or room.", field="elsewhere")
    if len(found) > 1:
        raise Refusal(
            "other_bill_ambiguous", "More than one reservation has this reference or room.", field="elsewhere"
        )
    [reservation] = found
    if source.is_account and (own := folios_of(reservation).filter(company=source.company).first()):
        return own
    return first_folio(reservation)
