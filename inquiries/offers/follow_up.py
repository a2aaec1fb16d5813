"""After an offer is out: one reminder, expiry, and a guest's no."""

from django.conf import settings
from django.utils import timezone

from inquiries.actions import add_message, lost, reopen, write_to_guest
from inquiries.booking_matches import match_reservations
from inquiries.models import Inquiry, Message, Quotation
from inquiries.offers.options import end_quotations
from inquiries.offers.wording import letter
from online.letters.reminders import is_daytime
from online.letters.wording import wording_of
from reservations.edits import at_the_desk
from resort_core import audit, outbox
from resort_core.models import Mail, Property


def follow_up() -> None:
    now = timezone.now()
    quotations = Quotation.objects.filter(outcome="").select_related("inquiry")
    over = quotations.filter(expires_at__lte=now)
    due = (
        quotations.filter(remind_at__lte=now, expires_at__gt=now)
        if is_daytime(Property.current())
        else quotations.none()
    )
    if not (over.exists() or due.exists()):
        return
    with at_the_desk() as hotel:
        # A guest who booked a minute ago, by whatever route, is neither reminded nor lost.
        match_reservations(hotel)
        for quotation in over.all():
            _expire(quotation)
        for quotation in due.all():
            Quotation.objects.filter(pk=quotation.pk).update(remind_at=None)
            if "@" in quotation.inquiry.email and not _unsent_offer(quotation):
                wording = wording_of("offer_reminder", quotation.language)
                write_to_guest(
                    quotation.inquiry, *letter(quotation, hotel, wording.subject, wording.body), user=None
                )


def _expire(quotation: Quotation) -> None:
    """It counts as lost only if the guest had it, and is not waiting for us."""
    inquiry = quotation.inquiry
    end_quotations(inquiry, Quotation.Outcome.EXPIRED)
    mail = _unsent_offer(quotation)
    if mail and mail.next_attempt_at:
        outbox.give_up(mail, mail.error or "The offer expired before it could be sent.")
    elif not inquiry.reopened_at:
        lost(inquiry, Inquiry.Loss.NO_ANSWER)
    audit.record(inquiry, "The offer expired", user=None)


def _unsent_offer(quotation: Quotation) -> Mail | None:
    """Without a mail server, the clerk has been told to pass the offer on."""
    mail = outbox.mail_about(quotation.inquiry).filter(kind="offer").first()
    return mail if settings.SENDS_MAIL and mail and not mail.sent_at else None


def decline(*, quotation: Quotation, because: Inquiry.Loss, comment: str) -> None:
    with at_the_desk():
        quotation.refresh_from_db(from_queryset=Quotation.objects.select_related("inquiry"))
        if quotation.state == "open":
            inquiry = quotation.inquiry
            end_quotations(inquiry, Quotation.Outcome.DECLINED)
            lost(inquiry, because)
            add_message(
                inquiry, Message.Way.EVENT, comment, subject=f"The guest declined: {because.label.lower()}"
            )
            audit.record(inquiry, "The offer was declined", user=None)
            if comment:
                reopen(inquiry)
