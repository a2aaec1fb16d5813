"""Which records are one guest's own."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from billing.models import Folio, Invoice
from inquiries.guests import guest_key, phone_key
from inquiries.models import Inquiry, Message, Quotation
from online.models import Booking
from reservations.models import Guest, Reservation, Stay
from resort.core import audit
from resort.core.models import Mail
from resort.core.outbox import readable
from resort.core.personal import personal_fields

Rows = dict[type[Model], QuerySet[Any]]


def marked_models() -> list[type[Model]]:
    return [model for model in apps.get_models() if personal_fields(model)]


def rows_below(records: Sequence[Model]) -> Rows:
    """The records themselves, and each marked table's rows that point at one of them."""
    ids: dict[type[Model], list[int]] = {}
    for record in records:
        ids.setdefault(type(record), []).append(record.pk)
    rows = {}
    for model in marked_models():
        is_theirs = Q(pk__in=ids[model]) if model in ids else _points_at(model, ids, records)
        rows[model] = model._base_manager.filter(is_theirs).order_by("pk")
    return rows


def _points_at(model: type[Model], ids: dict[type[Model], list[int]], records: Sequence[Model]) -> Q:
    points = Q(pk__in=[])
    # These are chosen by `GuestRecords` alone: a room that a guest slept in may be on another's reservation.
    if model in (Guest, Reservation, Stay, Invoice, Inquiry, Booking):
        return points
    for field in model._meta.fields:
        if field.related_model in ids:
            points |= Q(**{f"{field.name}__in": ids[field.related_model]})
        elif field.name in ("subject_type", "about_type"):
            points |= audit.one_of(field.name.removesuffix("_type"), records)
    return points


def with_threads(inquiries: Sequence[Inquiry]) -> list[Model]:
    messages = Message.objects.filter(inquiry__in=inquiries).only("pk")
    return [*inquiries, *messages, *Quotation.objects.filter(inquiry__in=inquiries)]


class GuestRecords:
    def __init__(self, guest: Guest, also_theirs: Iterable[int] = ()) -> None:
        """`also_theirs` are the ids of inquiries under other contact details."""
        self.guest = guest
        self._also_theirs = list(also_theirs)

    @cached_property
    def reservations(self) -> list[Reservation]:
        """Those that they booked."""
        return list(Reservation.objects.filter(guest=self.guest))

    @cached_property
    def stays(self) -> list[Stay]:
        """Also rooms that they slept in on somebody else's reservation."""
        stays = Stay.objects.select_related("reservation", "room_type", "room").order_by("arrival", "id")
        booked = stays.filter(reservation__in=self.reservations)
        return list(dict.fromkeys([*booked, *stays.filter(guest=self.guest)]))

    @cached_property
    def folios(self) -> list[Folio]:
        """Those that they pay."""
        as_booker = Q(reservation__in=self.reservations, guest=None, company=None, is_anonymous=False)
        return list(Folio.objects.filter(Q(guest=self.guest) | as_booker))

    @cached_property
    def invoices(self) -> list[Invoice]:
        return list(Invoice.objects.filter(folio__in=self.folios))

    @cached_property
    def inquiries(self) -> list[Inquiry]:
        """By e-mail address or phone number. By name only where an inquiry has neither."""
        guest = self.guest
        keys = {
            guest_key(guest=guest.name, email="", phone=""),
            guest_key(guest="", email="", phone=guest.phone),
            guest.email.lower(),
            *(booking.email.lower() for booking in self.bookings),
        } - {""}
        ids = list(self._also_theirs)
        if phone := phone_key(guest.phone):
            numbers = Inquiry.objects.exclude(phone="").values_list("pk", "phone")
            ids += [pk for pk, number in numbers if phone_key(number) == phone]
        is_theirs = Q(guest_key__in=keys) | Q(reservation__in=self.reservations) | Q(pk__in=ids)
        return list(Inquiry.objects.filter(is_theirs).order_by("id"))

    @cached_property
    def bookings(self) -> list[Booking]:
        """Also checkouts with their e-mail address that never became a booking."""
        is_theirs = Q(guest=self.guest)
        if self.guest.email:
            is_theirs |= Q(confirmed_at=None, email__iexact=self.guest.email)
        return list(Booking.objects.filter(is_theirs))

    @cached_property
    def rows(self) -> Rows:
        """In every table that has a marked field."""
        rows = rows_below(
            [
                self.guest,
                *self.reservations,
                *self.stays,
                *self.folios,
                *self.invoices,
                *self.bookings,
                *with_threads(self.inquiries),
            ]
        )
        if self.guest.email:
            to_them = readable().filter(to__iexact=self.guest.email)
            rows[Mail] = (rows[Mail] | to_them).order_by("pk")
        return rows
