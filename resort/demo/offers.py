"""Simulated mail, offers and lost reasons, so that the quotation desk has something of each."""

from datetime import timedelta
from email.message import EmailMessage
from email.utils import formataddr
from random import Random
from typing import Any

from django.utils import timezone
from imap_tools import MailMessage

from inquiries.intake.mail_to_inquiry import receive_mail
from inquiries.models import Inquiry
from inquiries.offers.dispatch import send_quotation
from inquiries.offers.drafts import draft
from inquiries.queue import to_answer
from online.letters.wording import wording_of
from reservations.models import Stay
from resort.demo.simulated_stays import weighted_choice
from resort_core.bulk_writes import update_rows
from resort_core.models import Property, User

_MAILS = {
    "Simulated Family <family@example.com>": (
        "Anfrage",
        "Guten Tag,\n\nwir möchten vom {0:%d.%m.} bis {1:%d.%m.} mit Halbpension kommen: 2 Erwachsene und "
        "2 Kinder (4 und 9 Jahre). Haben Sie ein Zimmer frei?",
    ),
    "Simulated Couple <couple@example.com>": (
        "Richiesta",
        "Buongiorno,\n\nvorrei una camera per me e mia moglie dal {0:%d/%m} al {1:%d/%m}. Grazie!",
    ),
}
_ABOUT_A_BOOKING = "Hello,\n\nwe will arrive late in the evening. Can we still get dinner? (Simulated mail)"
_Loss = Inquiry.Loss
_LOSSES = {_Loss.NO_ANSWER: 12, _Loss.PRICE: 4, _Loss.ELSEWHERE: 3, _Loss.PLANS: 2, _Loss.UNSUITABLE: 1}


def add_inquiry_work(user: User) -> None:
    hotel = Property.current()
    _mark_old_inquiries_lost()
    _send_offers(hotel, user)
    _receive_mails(hotel)


def _mark_old_inquiries_lost() -> None:
    """Five days after their answer, where a clerk's action would date it today."""
    now = timezone.now()
    random = Random(0)
    silent = Inquiry.objects.filter(booked_at=None, answered_at__lt=now - timedelta(10)).order_by("id")
    lost = [
        (answered + timedelta(5), weighted_choice(random, _LOSSES), pk)
        for pk, answered in silent.values_list("pk", "answered_at")
        if answered
    ]
    update_rows(Inquiry, ["lost_at", "lost_because"], lost)


def _send_offers(hotel: Property, user: User) -> None:
    wording = wording_of("offer", "en")
    for inquiry in to_answer(hotel).filter(arrival__gt=hotel.business_date).order_by("received_at")[:2]:
        offers = [(offer, None) for offer in draft(inquiry, hotel)]
        if offers:
            letter: dict[str, Any] = {
                "language": "en",
                "subject": wording.subject,
                "body": wording.body,
                "origin": "",
            }
            send_quotation(inquiry=inquiry, offers=offers, days=5, user=user, **letter)


def _receive_mails(hotel: Property) -> None:
    for weeks, (sender, (subject, text)) in enumerate(_MAILS.items(), start=5):
        arrival = hotel.business_date + timedelta(weeks=weeks)
        _receive(sender, subject, text.format(arrival, arrival + timedelta(7)))
    coming = Stay.objects.filter(status=Stay.Status.CONFIRMED, arrival__gt=hotel.business_date)
    stay = coming.filter(reservation__guest__email__contains="@").order_by("arrival", "id").first()
    if stay and (guest := stay.reservation.guest):
        _receive(formataddr((guest.name, guest.email)), f"Booking {stay.reservation}", _ABOUT_A_BOOKING)


def _receive(sender: str, subject: str, text: str) -> None:
    mail = EmailMessage()
    mail["From"] = sender
    mail["Subject"] = subject
    mail.set_content(text)
    receive_mail(MailMessage.from_bytes(bytes(mail)))
