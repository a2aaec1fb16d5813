"""Guests, companies and travel agents."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from django.db.models import ManyToOneRel, Q, QuerySet
from django.utils import timezone

from reservations import catalogue, lock
from reservations.imports.stored_rows import GUEST_FIELDS
from reservations.models import Company, Guest, Reservation
from resort_core import audit
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.text import fold

CONSENT = [(None, "Not asked"), (True, "Given"), (False, "Refused")]
# How a merge begins the line of the notes that keeps a second name, address or the like.
_OTHER = "Other {}: "
_Profile = TypeVar("_Profile", Guest, Company)


def save_profile(
    profile: Guest | Company, *, changed: Collection[str], user: User | None, seen: int | None = None
) -> None:
    """Writes only the `changed` fields of a known one, so that another clerk's edits stand."""
    profile.search_name, fields = (
        fold(profile.name),
        [*changed, "search_name", *["changed_at"] * isinstance(profile, Guest)],
    )
    text = f"Changed: {', '.join(name.replace('_', ' ') for name in changed)}" if profile.pk else "Added"
    with lock.locked_hotel():
        audit.refuse_if_changed(profile, seen=seen)
        if isinstance(profile, Guest) and "consents" in changed:
            profile.consent_at = timezone.now()
            fields.append("consent_at")
            text += f". Marketing consent: {dict(CONSENT)[profile.consents].lower()}"
        if profile.pk is None:
            profile.save()
        elif changed:
            profile.save(
                update_fields=fields if "name" in changed else [f for f in fields if f != "search_name"]
            )
        else:
            return
        if isinstance(profile, Guest) and set(changed) & set(GUEST_FIELDS.values()):
            _protect_from_imports(profile)
        audit.record(profile, text, user=user)


def update_profile(profile: Guest | Company, values: Mapping[str, object], *, user: User | None) -> list[str]:
    """Gives it these values and saves it, if it is new or any differs. Returns the fields that changed."""
    changed = [name for name, value in values.items() if getattr(profile, name) != value]
    vars(profile).update(values)
    save_profile(profile, changed=changed, user=user)
    return changed


def likely_duplicates(profile: _Profile) -> QuerySet[_Profile]:
    words = profile.search_name.split()
    alike = Q(search_name__in={profile.search_name, " ".join(words[-1:] + words[:-1])} - {""})
    for name in ("email", "phone"):
        if value := getattr(profile, name):
            alike |= Q(**{f"{name}__iexact": value})
    return type(profile).objects.filter(alike).exclude(pk=profile.pk).order_by("id")


def merge(*, keep: _Profile, drop: _Profile, user: User | None) -> None:
    """Everything of `drop` moves to `keep`. Where the two differ, the other value goes into the notes."""
    model = type(keep)
    with lock.locked_hotel():
        if keep.pk == drop.pk or model.objects.filter(pk__in=[keep.pk, drop.pk]).count() < 2:
            raise Refusal("These two are one profile already.")
        keep.refresh_from_db()
        drop.refresh_from_db()
        if isinstance(drop, Guest):
            _protect_from_imports(drop)
        for relation in model._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel):
                rows = relation.related_model._base_manager.filter(**{relation.field.name: drop})
                rows.update(**{relation.field.name: keep})
        _absorb(keep, drop)
        keep.save()
        audit.trail(drop).update(subject_id=keep.pk)
        audit.record(keep, f"Merged with profile {drop.pk}", user=user)
        drop.delete()
        catalogue.changed()


def known_values(guest: Guest, field: str) -> list[str]:
    """The field's value, and those that merged profiles had."""
    label = _OTHER.format(getattr(Guest, field).field.verbose_name)
    others = [line.removeprefix(label) for line in guest.notes.splitlines() if line.startswith(label)]
    return [value for value in (getattr(guest, field), *others) if value]


def _absorb(keep: _Profile, drop: _Profile) -> None:
    notes = [keep.notes, drop.notes]
    for field in keep._meta.fields:
        ours = getattr(keep, field.attname)
        theirs = getattr(drop, field.attname)
        if (
            field.name in ("id", "batch", "search_name", "notes", "consents", "consent_at", "changed_at")
            or not theirs
        ):
            continue
        if not ours:
            setattr(keep, field.attname, theirs)
        elif fold(str(ours)) != fold(str(theirs)):
            notes.append(_OTHER.format(field.verbose_name) + ", ".join(str(theirs).splitlines()))
    keep.notes, keep.search_name = "\n".join(filter(None, notes)), fold(keep.name)
    # The guest's latest word on marketing stands.
    if (
        isinstance(keep, Guest)
        and drop.consent_at
        and (not keep.consent_at or drop.consent_at > keep.consent_at)
    ):
        keep.consents = drop.consents
        keep.consent_at = drop.consent_at


def _protect_from_imports(guest: Guest) -> None:
    """Or the next import would put the old details back."""
    Reservation.objects.filter(guest=guest, staff_changed_at=None).update(staff_changed_at=timezone.now())
