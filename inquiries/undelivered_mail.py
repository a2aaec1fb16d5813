"""A request is answered only if the answer reaches the guest. The outbox calls these."""

from django.utils import timezone

from inquiries.audit_events import AnswerNotDelivered
from inquiries.models import Inquiry, Message
from inquiries.status_and_assignment import mark_answered, reopen, set_fields
from inquiries.thread import add_note
from online.letters.kinds import LetterKind
from reservations import lock
from resort_core.mail import outbox
from resort_core.models import Mail


def note_not_delivered(mail: Mail) -> None:
    """Puts the request back among those to answer, once for each mail."""
    if not _is_about_inquiry(mail):
        return
    with lock.locked_hotel():
        sent, *told = Message.objects.filter(mail=mail).select_related("inquiry")
        if told:
            return
        inquiry = sent.inquiry
        add_note(inquiry, AnswerNotDelivered(mail.to), cause=mail.last_failure, mail=mail)
        if _was_only_answer(inquiry, sent, mail):
            set_fields(inquiry, answered_at=None)
        if inquiry.lost_because == Inquiry.Loss.NO_ANSWER:
            set_fields(inquiry, lost_at=None, lost_because="")
        # One that is back for a new message must stay, even if this mail gets through later.
        if not inquiry.reopened_at:
            reopen(inquiry)
            set_fields(inquiry, is_undelivered=True)


def note_delivered(mail: Mail) -> None:
    """A mail has got through after all."""
    if not _is_about_inquiry(mail):
        return
    with lock.locked_hotel():
        inquiry = Inquiry.objects.get(pk=mail.about_id)
        quotation = inquiry.quotations.last()
        is_outdated = mail.kind == LetterKind.OFFER and quotation and quotation.state != "open"
        others_failed = (outbox.mail_about(inquiry) & outbox.unsent_after_failure()).exists()
        if is_outdated or others_failed:
            return
        if inquiry.is_undelivered:
            mark_answered(inquiry, mail.user)
        elif not inquiry.answered_at:
            set_fields(inquiry, answered_at=timezone.now())


def _is_about_inquiry(mail: Mail) -> bool:
    return Message.objects.filter(mail=mail).exists()


def _was_only_answer(inquiry: Inquiry, sent: Message, mail: Mail) -> bool:
    """Not if a clerk had answered before, as by phone, or another mail has gone out."""
    answered_before = inquiry.answered_at and inquiry.answered_at < sent.at
    others = outbox.mail_about(inquiry).exclude(pk=mail.pk)
    return not answered_before and not others.exclude(sent_at=None).exists()
