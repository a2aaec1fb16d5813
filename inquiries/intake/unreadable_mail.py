"""A mail that cannot be understood lands in the queue with its text."""

import re
import uuid
from functools import partial

from imap_tools import (
    MailMessage,
)

from inquiries.inquiry_edits import record_inquiry
from inquiries.intake.body_and_attachments import SOURCE
from inquiries.models.inquiry import MAX_MESSAGE
from resort_core.card_numbers import without_card_numbers
from resort_core.idempotency import do_once
from resort_core.text import printable


def keep_unreadable_mail(mail: MailMessage) -> None:
    source = printable(mail.obj.as_bytes().decode(errors="replace"))
    # Encoded parts could hide a card number, and are of no use to a reader.
    text = without_card_numbers(re.sub(r"(?m)^[A-Za-z0-9+/=]{40,}\r?\n?", "", source))
    record = partial(
        record_inquiry,
        guest="",
        source=SOURCE,
        message=f"[This mail could not be read. It is in the mailbox.]\n\n{text}"[:MAX_MESSAGE],
        is_unconfirmed=True,
    )
    do_once(uuid.uuid5(uuid.NAMESPACE_URL, text), record)
