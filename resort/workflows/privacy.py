"""One guest's data: finding it, exporting it and erasing it."""

import json
import re
import zipfile
from functools import cached_property
from io import BytesIO
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from billing.invoices.document import Document
from billing.invoices.pdf import file_name, render_pdf
from billing.models import Folio, Invoice, Item, Line, Payment
from inquiries.guests import guest_key, phone_key
from inquiries.models import Inquiry, Message, Quotation
from inquiries.offers.options import end_quotations
from online.models import Booking
from online.models.bookings import new_token
from reservations import locking
from reservations.models import Block, Company, Guest, Note, Reservation, Stay
from resort.core import audit
from resort.core.errors import Refusal
from resort.core.models import AuditEntry, Mail, User
from resort.core.outbox import readable
from resort.core.text import fold

ERASURE = "A guest's data was erased"
ERASED = "[erased]"


class GuestData:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest

    @cached_property
    def reservations(self) -> list[Reservation]:
        """Those that they booked."""
        return list(Reservation.objects.filter(guest=self.guest))

    @cached_property
    def stays(self) -> list[Stay]:
        """Also rooms that they slept in on somebody else's reservation."""
        stays = Stay.objects.select_related("reservation", "room_type", "room").order_by("arrival", "id")
        return list(
            dict.fromkeys([*stays.filter(reservation__in=self.reservations), *stays.filter(guest=self.guest)])
        )

    @cached_property
    def folios(self) -> list[Folio]:
        """Those that they pay."""
        return list(
            Folio.objects.filter(
                Q(guest=self.guest)
                | Q(reservation__in=self.reservations, guest=None, company=None, is_anonymous=False)
            )
        )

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
        } - {""}
        found = list(Inquiry.objects.filter(Q(guest_key__in=keys) | Q(reservation__in=self.reservations)))
        if phone := phone_key(guest.phone):
            numbers = Inquiry.objects.exclude(phone="").values_list("pk", "phone")
            found += Inquiry.objects.filter(
                pk__in=[pk for pk, number in numbers if phone_key(number) == phone]
            )
        return list(dict.fromkeys(found))

    @cached_property
    def notes(self) -> QuerySet[Note]:
        return Note.objects.filter(Q(guest=self.guest) | Q(reservation__in=self.reservations))

    @cached_property
    def mail(self) -> QuerySet[Mail]:
        """To them, or about a bill of theirs."""
        about = audit.one_of("about", [*self.folios, *self.invoices, *self.reservations, *self.inquiries])
        return readable().filter(about | Q(to__iexact=self.guest.email) if self.guest.email else about)

    @cached_property
    def bookings(self) -> QuerySet[Booking]:
        """Also checkouts with their e-mail address that never became a booking."""
        abandoned = Q(confirmed_at=None, email__iexact=self.guest.email) if self.guest.email else Q(pk__in=[])
        return Booking.objects.filter(Q(guest=self.guest) | abandoned)

    @property
    def obstacle(self) -> str:
        if holding := [stay for stay in self.stays if stay.is_holding]:
            return (
                f"Reservation {holding[0].reservation} is not over. Cancel it, or wait until they have left."
            )
        if unsettled := [folio for folio in self.folios if folio.balance]:
            return (
                f"{unsettled[0]} of {unsettled[0].owner} has a balance. Settle, refund or write it off first."
            )
        return ""


def export_guest(*, guest: Guest, user: User | None) -> bytes:
    """A ZIP file with their data as JSON, and the invoices that are addressed to them."""
    data = GuestData(guest)

    def rows(records: Any, fields: str) -> list[dict[str, Any]]:
        return [{name: _plain(getattr(record, name)) for name in fields.split()} for record in records]

    content = {
        "profile": rows(
            [guest], "name email phone language country address born_on notes consents consent_at"
        )[0],
        "reservations": rows(
            data.reservations, "reference booked_on company agent segment channel country notes"
        ),
        "stays": rows(
            data.stays,
            "reservation status arrival departure room_type room adults children babies child_ages "
            "board value checked_in_at checked_out_at",
        ),
        "charges": rows(
            Line.objects.filter(folio__in=data.folios).order_by("id"),
            "date kind text quantity amount tax_percent tax_included reason",
        ),
        "payments": rows(Payment.objects.filter(folio__in=data.folios), "posted_on method amount note"),
        "invoices": rows(data.invoices, "number issued_on total"),
        "inquiries": rows(
            data.inquiries,
            "received_at guest email phone arrival departure adults children_ages country language "
            "source message state chance",
        ),
        "messages": rows(Message.objects.filter(inquiry__in=data.inquiries), "at way sender subject text"),
        "online": rows(data.bookings, "created_at name email phone country wishes consents registration"),
        "notes": rows(data.notes, "created_at text"),
        "mail": rows(data.mail, "queued_at to subject body"),
        "changes": rows(audit.trail(guest, *data.reservations).reverse(), "at text"),
    }
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "guest.json", json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        )
        for document in (Document(**invoice.content) for invoice in data.invoices):
            archive.writestr(f"invoices/{file_name(document)}", render_pdf(document))
    audit.record(guest, "Data exported", user=user)
    return file.getvalue()


def erase_guest(*, guest: Guest, user: User | None) -> None:
    """Stays, money and issued invoices remain. Whatever staff typed about the guest goes."""
    with locking.locked_house():
        if not Guest.objects.filter(pk=guest.pk).exists():
            raise Refusal("This guest is erased already.")
        guest.refresh_from_db()
        data = GuestData(guest)
        if data.obstacle:
            raise Refusal(data.obstacle)
        involved = list(
            {
                *data.reservations,
                *(stay.reservation for stay in data.stays),
                *(f.reservation for f in data.folios if f.reservation),
            }
        )
        folios = list(
            {*data.folios, *Folio.objects.filter(Q(reservation__in=involved) | Q(lines__stay__in=data.stays))}
        )
        data.mail.delete()
        # Copies of a pro forma or an invoice to somebody else name the guest too.
        Mail.objects.filter(
            audit.one_of("about", [*folios, *Invoice.objects.filter(folio__in=folios).defer("content")])
        ).delete()
        data.notes.delete()
        # The rows stay for their card payments, with a link that nobody has.
        for booking in data.bookings:
            typed = dict.fromkeys(("name", "email", "phone", "country", "wishes", "visitor"), "")
            Booking.objects.filter(pk=booking.pk).update(
                guest=None, token=new_token(), registration=None, revision=0, **typed
            )
        _clear_typed_text(data, [*involved, *folios])
        _clear_mentions(guest)
        _unlink(data, involved)
        for record in (*involved, *folios, *data.inquiries):
            audit.record(record, ERASURE, user=user)
        audit.trail(guest).delete()
        guest.delete()


def _clear_typed_text(data: GuestData, records: list[Model]) -> None:
    lines = Line.objects.filter(Q(folio__in=data.folios) | Q(stay__in=data.stays))
    lines.filter(item=Item.BY_HAND).update(text="")
    lines.exclude(reason="").update(reason=ERASED)
    Payment.objects.filter(folio__in=data.folios).update(note="")
    for entry in AuditEntry.objects.filter(audit.one_of("subject", records), text__contains=" Reason: "):
        entry.text = entry.text.partition(" Reason: ")[0]
        entry.save(update_fields=["text"])
    for inquiry in data.inquiries:
        end_quotations(inquiry, Quotation.Outcome.WITHDRAWN)
        inquiry.messages.update(sender="", subject=ERASED, text="", thread_id="")
    Inquiry.objects.filter(pk__in=[inquiry.pk for inquiry in data.inquiries]).update(
        reopened_at=None,
        guest="",
        email="",
        phone="",
        guest_key="",
        message="",
        staff_changed_at=timezone.now(),
    )


def _clear_mentions(guest: Guest) -> None:
    """The name, address or number, in texts that are about others too. A namesake's own records are left."""
    # A name of one word may be anybody's, or no name at all.
    name = guest.name if " " in guest.name else ""
    words = [re.escape(word) for word in (guest.email, name, guest.phone) if len(word) > 4]
    if not words:
        return
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(words)})(?!\w)", re.IGNORECASE)
    namesakes = Guest.objects.filter(search_name=guest.search_name).exclude(pk=guest.pk).values("pk")
    theirs = Reservation.objects.filter(guest__in=namesakes).values("pk")
    lines = Line.objects.exclude(folio__reservation__in=theirs)
    texts: list[tuple[QuerySet[Any], str]] = [
        (Note.objects.exclude(guest__in=namesakes).exclude(reservation__in=theirs), "text"),
        (Reservation.objects.exclude(pk__in=theirs), "notes"),
        (Guest.objects.exclude(pk__in=namesakes), "notes"),
        (Company.objects.all(), "notes"),
        (Block.objects.all(), "notes"),
        (Block.objects.all(), "name"),
        (lines.filter(item=Item.BY_HAND), "text"),
        (lines, "reason"),
        (Payment.objects.exclude(folio__reservation__in=theirs), "note"),
    ]
    for rows, field in texts:
        for pk, text in list(rows.exclude(**{field: ""}).values_list("pk", field)):
            if mention.search(text):
                cleared = mention.sub(ERASED, text)[: rows.model._meta.get_field(field).max_length]
                rows.filter(pk=pk).update(
                    **{field: cleared}, **({"search_name": fold(cleared)} if field == "name" else {})
                )


def _unlink(data: GuestData, involved: list[Reservation]) -> None:
    """The country stays, for the statistics. Marked as changed, the stays are safe from a later import."""
    guest = data.guest
    country = {"country": guest.country} if guest.country else {}
    Reservation.objects.filter(pk__in=[r.pk for r in involved]).update(staff_changed_at=timezone.now())
    Reservation.objects.filter(guest=guest).update(guest=None, notes="", **country)
    Stay.objects.filter(guest=guest).update(guest=None, **country)
    Folio.objects.filter(pk__in=[folio.pk for folio in data.folios]).update(guest=None, is_anonymous=True)


def _plain(value: Any) -> Any:
    return str(value) if isinstance(value, Model) else value
