"""After an offer is out: one reminder, expiry, and a guest's no."""

from django.utils import timezone

from inquiries.handling import add_message, close, reopen, write_to_guest
from inquiries.matching import match_reservations
from inquiries.models import Inquiry, Message, Quotation
from inquiries.offers.options import end_quotations
from inquiries.offers.words import letter
from online.letters.reminders import is_daytime
from online.letters.wording import wording_of
from reservations.editing import at_the_desk
from resort.core import audit
from resort.core.models import Property


def follow_up() -> None:
    now, quotations = timezone.now(), Quotation.objects.filter(outcome="").select_related("inquiry")
    over = quotations.filter(expires_at__lte=now)
    due = (
        quotations.filter(remind_at__lte=now, expires_at__gt=now)
        if is_daytime(Property.current())
        else quotations.none()
    )
    if not (over.exists() or due.exists()):
        return
    with at_the_desk() as house:
        # A guest who booked a minute ago, by whatever route, is neither reminded nor lost.
        match_reservations(house)
        for quotation in over.all():
            end_quotations(quotation.inquiry, Quotation.Outcome.EXPIRED)
            if not quotation.inquiry.reopened_at:
                close(quotation.inquiry, Inquiry.Loss.NO_ANSWER)
            audit.record(quotation.inquiry, "The offer expired", user=None)
        for quotation in due.all():
            Quotation.objects.filter(pk=quotation.pk).update(remind_at=None)
            if "@" in quotation.inquiry.email:
                wording = wording_of("offer_reminder", quotation.language)
                write_to_guest(
                    quotation.inquiry, *letter(quotation, house, wording.subject, wording.body), user=None
                )


def decline(*, quotation: Quotation, because: Inquiry.Loss, comment: str) -> None:
    with at_the_desk():
        quotation.refresh_from_db(from_queryset=Quotation.objects.select_related("inquiry"))
        if quotation.state == "open":
            inquiry = quotation.inquiry
            end_quotations(inquiry, Quotation.Outcome.DECLINED)
            close(inquiry, because)
            add_message(
                inquiry, Message.Way.EVENT, comment, subject=f"The guest declined: {because.label.lower()}"
            )
            audit.record(inquiry, "The offer was declined", user=None)
            if comment:
                reopen(inquiry)
