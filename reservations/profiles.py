"""Saving and merging the profiles of guests, companies and travel agents."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from django.db.models import ManyToOneRel
from django.utils import timezone

from reservations import catalogue, lock
from reservations.audit_events.profiles import ConsentRecorded, ProfilesMerged
from reservations.imports.stored_reservations import GUEST_FIELDS
from reservations.models import Company, Guest, Reservation
from resort_core import audit
from resort_core.audit_event_base import AuditEvent
from resort_core.audit_events import Added, FieldsChanged
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.text import fold

_Profile = TypeVar("_Profile", Guest, Company)
# These are Resort's own, or a merge has a rule of its own for them.
_NOT_DETAILS = {
    "id",
    "batch",
    "search_name",
    "changed_at",
    "notes",
    "other_details",
    "consents",
    "consent_at",
}


def save_profile(
    profile: Guest | Company, *, changed: Collection[str], user: User | None, seen: int | None = None
) -> None:
    """Writes only the `changed` fields of a known one, so that another clerk's edits stand."""
    profile.search_name = fold(profile.name)
    with lock.locked_hotel():
        audit.refuse_if_changed(profile, seen=seen)
        if profile.pk and not changed:
            return
        saved = FieldsChanged(list(changed)) if profile.pk else Added()
        event: AuditEvent = saved
        if isinstance(profile, Guest) and "consents" in changed:
            profile.consent_at = timezone.now()
            event = ConsentRecorded(profile.consents, saved)
        profile.save(update_fields=_with_dependent_fields(profile, changed) if profile.pk else None)
        if isinstance(profile, Guest) and set(changed) & set(GUEST_FIELDS.values()):
            _protect_from_imports(profile)
        audit.record(profile, event, user=user)


def _with_dependent_fields(profile: Guest | Company, changed: Collection[str]) -> list[str]:
    fields = list(changed)
    if "name" in changed:
        fields.append("search_name")
    if "consents" in changed:
        fields.append("consent_at")
    if isinstance(profile, Guest):
        fields.append("changed_at")
    return fields


def update_profile(profile: Guest | Company, values: Mapping[str, object], *, user: User | None) -> list[str]:
    """Gives it these values and saves it, if it is new or any differs. Returns the fields that changed."""
    changed = [name for name, value in values.items() if getattr(profile, name) != value]
    vars(profile).update(values)
    save_profile(profile, changed=changed, user=user)
    return changed


def merge(*, keep: _Profile, drop: _Profile, user: User | None) -> None:
    """Everything of `drop` moves to `keep`. Where the two differ, its value goes into `other_details`."""
    model = type(keep)
    with lock.locked_hotel():
        if model.objects.filter(pk__in=[keep.pk, drop.pk]).count() < 2:
            raise Refusal("profiles_merged_already", "These two are one profile already.")
        keep.refresh_from_db()
        drop.refresh_from_db()
        if isinstance(drop, Guest):
            _protect_from_imports(drop)
        for relation in model._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel):
                rows = relation.related_model._base_manager.filter(**{relation.field.name: drop})
                rows.update(**{relation.field.name: keep})
        _take_details(keep, drop)
        if isinstance(keep, Guest):
            _take_latest_consent(keep, drop)
        keep.save()
        audit.trail(drop).update(subject_id=keep.pk)
        audit.record(keep, ProfilesMerged(drop.pk), user=user)
        drop.delete()
        catalogue.changed()


def known_values(guest: Guest, field: str) -> list[str]:
    """The field's value, and those that merged profiles had."""
    values = [getattr(guest, field), *guest.other_details.get(field, ())]
    return [value for value in values if value]


def labelled_other_details(profile: Guest | Company) -> list[tuple[str, str]]:
    """What merged profiles had, each value with the name of its field."""
    details = []
    for field in profile._meta.fields:
        for value in profile.other_details.get(field.name, ()):
            details.append((str(field.verbose_name), value))
    return details


def _take_details(keep: Guest | Company, drop: Guest | Company) -> None:
    names: list[str] = [field.name for field in keep._meta.fields if field.name not in _NOT_DETAILS]
    for name in names:
        theirs = getattr(drop, name)
        if theirs and not getattr(keep, name):
            setattr(keep, name, theirs)
        for value in filter(None, [theirs, *drop.other_details.get(name, ())]):
            _remember(keep, name, str(value))
    keep.search_name = fold(keep.name)
    keep.notes = "\n".join(filter(None, [keep.notes, drop.notes]))


def _remember(profile: Guest | Company, field: str, value: str) -> None:
    """Every spelling is kept, because erasure looks for each."""
    others: list[str] = profile.other_details.get(field, [])
    known = [str(getattr(profile, field)), *others]
    if fold(value) not in map(fold, known):
        profile.other_details[field] = [*others, value]


def _take_latest_consent(keep: Guest, drop: Guest) -> None:
    """The guest's latest word on marketing stands."""
    if drop.consent_at and (not keep.consent_at or drop.consent_at > keep.consent_at):
        keep.consents = drop.consents
        keep.consent_at = drop.consent_at


def _protect_from_imports(guest: Guest) -> None:
    """Or the next import would put the old details back."""
    Reservation.objects.filter(guest=guest, staff_changed_at=None).update(staff_changed_at=timezone.now())
