"""What guests registered becomes their stays' occupants and documents."""

import re
from datetime import date, time
from typing import Any

from django.db import migrations, models
from django.utils.crypto import salted_hmac

_RELEASED = ("cancelled", "no_show", "expired")
_PARTICLES = {"da", "dal", "dalla", "de", "dei", "del", "della", "di", "la", "le", "lo", "ten", "van", "von"}
_WITH_TOWN = re.compile(r"(?P<street>.+), (?P<postcode>[0-9]{4,5}) (?P<town>[^,0-9]{1,100})")
_LONGEST_STREET = 500


def keep_registrations(apps: Any, schema_editor: Any) -> None:
    hotels = apps.get_model("core", "Property").objects
    # Elsewhere, the form goes on having one line for the address.
    splits_address = hotels.filter(country__in=("IT", "AT", "DE")).exists()
    bookings = apps.get_model("online", "Booking").objects.select_related("reservation", "guest")
    # An erased guest's booking has no guest, and no registration either.
    for booking in bookings.filter(registration__isnull=False, guest__isnull=False):
        registration = booking.registration
        if not registration:
            continue
        if booking.guest_id != booking.reservation.guest_id:
            _note_on_profile(booking)
            continue
        _add_occupants(apps, booking, _address(registration["address"], splits_address))
        booking.phone = registration["phone"] or booking.phone
        booking.arrives_at = time.fromisoformat(text) if (text := registration["arrives_at"]) else None
        booking.registered_at = _last_filled_in(apps, booking) or booking.confirmed_at
        booking.save(update_fields=["phone", "arrives_at", "registered_at", "typed"])


def _add_occupants(apps: Any, booking: Any, address: dict[str, str]) -> None:
    people = booking.registration["people"]
    stays = apps.get_model("reservations", "Stay").objects.filter(reservation=booking.reservation_id)
    beds = _beds(list(stays.order_by("id")), len(people))
    for number, (person, stay) in enumerate(zip(people, beds, strict=True)):
        details = _details(person)
        if number == 0:
            details |= address | {"country": booking.registration["country"]}
        document_number = details.pop("document_number", "")
        is_booker = number == 0 and person["name"].casefold() == booking.guest.name.casefold()
        occupant = apps.get_model("reservations", "Occupant").objects.create(
            stay=stay,
            position=beds[:number].count(stay),
            guest=booking.guest if is_booker else None,
            **details,
        )
        if document_number:
            documents = apps.get_model("reservations", "IdentityDocument").objects
            # No default period deletes what a hotel had stored before there was one.
            documents.create(occupant=occupant, number=document_number, predates_retention=True)
        # So that the guest can go on correcting them, as `online.typed_details` explains.
        booking.typed[str(occupant.pk)] = {
            name: salted_hmac("resort.typed", str(value), algorithm="sha256").hexdigest()[:12]
            for name, value in (details | {"document_number": document_number}).items()
            if value
        }


def _beds(stays: list[Any], count: int) -> list[Any]:
    """A stay for each person. The form had no rooms, and listed people as far as the rooms then had beds."""
    kept = [stay for stay in stays if stay.status not in _RELEASED]
    beds = []
    for stay in [*kept, *(stay for stay in stays if stay not in kept)]:
        beds += [stay] * (stay.adults + stay.children + stay.babies)
    last = (kept or stays)[-1]
    return (beds + [last] * count)[:count]


def _details(person: dict[str, str]) -> dict[str, Any]:
    if person["name"] == "[erased]":
        return {"citizenship": person["nationality"]}
    given_names, surname = _names(person["name"])
    return {
        "given_names": given_names[:100],
        "surname": surname[:100],
        "born_on": date.fromisoformat(person["born_on"]) if person["born_on"] else None,
        "citizenship": person["nationality"],
        "document_number": person["document"],
    }


def _names(name: str) -> tuple[str, str]:
    """The given names and the surname. No word is dropped."""
    if "," in name:
        surname, _, given_names = name.partition(",")
        return given_names.strip(), surname.strip()
    words = name.split()
    start = len(words) - 1
    for place in range(1, len(words)):
        if words[place].lower() in _PARTICLES:
            start = min(start, place)
    return " ".join(words[:start]), " ".join(words[start:])


def _address(text: str, splits: bool) -> dict[str, str]:
    """All of it is the street, unless it plainly ends with a postcode and a town."""
    lines = [line.strip(" ,") for line in text.splitlines() if line.strip(" ,")]
    address = ", ".join(lines)
    if len(address) > _LONGEST_STREET:
        address = " ".join(lines)[:_LONGEST_STREET]
    found = _WITH_TOWN.fullmatch(address) if splits else None
    return found.groupdict() if found else {"street": address}


def _last_filled_in(apps: Any, booking: Any) -> Any:
    as_sentence = models.Q(data__text="The guest filled in the registration details")
    entries = apps.get_model("core", "AuditEntry").objects.filter(
        as_sentence | models.Q(data__kind="RegistrationFilledIn"),
        subject_type="reservations.reservation",
        subject_id=booking.reservation_id,
    )
    return entries.aggregate(last=models.Max("at"))["last"]


def _note_on_profile(booking: Any) -> None:
    """The reservation has passed to another guest, so these people are not in its rooms."""
    registration = booking.registration
    lines = [f"Registered online for {booking.reservation.reference}:"]
    for person in registration["people"]:
        details = (person[name] for name in ("name", "born_on", "nationality", "document"))
        lines.append(" ".join(filter(None, details)))
    lines += [registration[name] for name in ("address", "country", "phone", "arrives_at")]
    guest = booking.guest
    guest.notes = "\n".join(filter(None, [guest.notes, *lines]))
    guest.save(update_fields=["notes"])


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0018_legal_duties"),
        ("online", "0005_site_searches"),
        ("reservations", "0018_legal_duties"),
    ]

    operations = [
        migrations.AddField("booking", "arrives_at", models.TimeField(null=True)),
        migrations.AddField("booking", "registered_at", models.DateTimeField(null=True)),
        migrations.AddField("booking", "typed", models.JSONField(default=dict)),
        migrations.RunPython(keep_registrations),
    ]
