"""Deleting identity documents when their retention period ends. The night audit does it."""

from datetime import date, timedelta

from django.db.models import Q

from reservations.lock import LockedHotel, locked_hotel
from reservations.models import IdentityDocument, Occupant, Stay
from resort.workflows.occupants.registered_people import with_somebody_unregistered
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.consequence_warnings import ask_first
from resort_core.models import Property, User
from resort_core.phrases import Phrase, Plural
from resort_core.property_edits import save_property_settings

# Italy's police must have them, and nobody may keep them afterwards. Signed forms have their own copy.
_DAYS_BY_COUNTRY = {"IT": 1, "AT": 7, "DE": 7}
# So long, a late report or signature is waited for, and a cancelled stay may be reinstated.
DAYS_OF_GRACE = 30


def default_days(hotel: Property) -> int | None:
    """None where the country has no period: documents stay until the guest is erased."""
    return _DAYS_BY_COUNTRY.get(hotel.country)


def expired_documents(hotel: Property, day: date) -> list[int]:
    """The ids of the occupants whose documents go as `day` begins."""
    default = default_days(hotel)
    if default is None:
        return []
    days = hotel.document_days or default
    holders = Occupant.objects.filter(document__predates_retention=False)
    long_ago = day - timedelta(max(days, DAYS_OF_GRACE))
    was_cancelled = Q(stay__status__in=Stay.RELEASED, stay__cancelled_on__lte=long_ago)
    is_overdue = Q(stay__departure__lte=long_ago) | was_cancelled
    is_due = Q(stay__status=Stay.Status.STAYED, stay__departure__lte=day - timedelta(days))
    due_stays = Stay.objects.filter(pk__in=holders.filter(is_due, ~is_overdue).values("stay"))
    # A family is reported with its head's document, so that waits for all of them.
    waiting = with_somebody_unregistered(hotel, list(due_stays))
    expired = holders.filter(is_overdue | is_due).exclude(stay__in=waiting)
    return list(expired.values_list("pk", flat=True))


def delete_expired_documents(hotel: LockedHotel, day: date) -> None:
    for ids in batches(expired_documents(hotel, day), IDS_AT_ONCE):
        IdentityDocument.objects.filter(occupant__in=ids).delete()
        # Guests who may still come must show a document again.
        Occupant.objects.filter(pk__in=ids, stay__status=Stay.Status.STAYED).update(document_deleted_on=day)


def set_retention(*, days: int | None, user: User, accepted: str | None = None) -> None:
    """None takes the country's default. It asks first if documents would go with the next night audit.

    From then on, the period also holds for the documents that predate it.
    """
    with locked_hotel() as hotel:
        older = IdentityDocument.objects.filter(predates_retention=True).update(predates_retention=False)
        if days == hotel.document_days and not older:
            return
        hotel.document_days = days
        if count := len(expired_documents(hotel, hotel.business_date + timedelta(1))):
            going = Phrase(
                Plural(
                    "The next night audit deletes {count:,} document for good.",
                    "The next night audit deletes {count:,} documents for good.",
                ),
                count=count,
            )
            ask_first([going], accepted=accepted)
        save_property_settings(hotel, changed=["document_days"], user=user, seen=None)
