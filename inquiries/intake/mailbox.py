"""Reads new mail over IMAP."""

import imaplib
import logging
import re
import ssl
import uuid
from datetime import timedelta
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from imap_tools import (
    AND,
    BaseMailBox,
    ImapToolsError,
    MailBox,
    MailBoxStartTls,
    MailBoxUnencrypted,
    MailMessage,
)

from inquiries.handling import record_inquiry
from inquiries.intake.mail import SOURCE, receive_mail
from inquiries.layout import MAX_MESSAGE
from inquiries.models import Mailbox
from resort.core.card_numbers import without_card_numbers
from resort.core.errors import Refusal
from resort.core.text import one_line, printable

logger = logging.getLogger(__name__)

MAX_BYTES = 25_000_000
_AT_ONCE, _SECONDS = 100, 20
_LOOKS_BACK = timedelta(days=7)


def mailbox_state() -> Mailbox | None:
    if not settings.IMAP_URL:
        return None
    url = urlsplit(settings.IMAP_URL)
    name = f"{unquote(url.username or '')} on {url.hostname}, {_folder()}"
    return Mailbox.objects.get_or_create(name=name, defaults={"read_on": timezone.now().date()})[0]


def poll_mailbox(state: Mailbox) -> None:
    """Each mail is stored before it counts as read, and is known if it is then read again."""
    state.contacted_at, state.error = timezone.now(), ""
    try:
        with _connect() as server:
            _read(server, state)
    except (OSError, imaplib.IMAP4.error, ImapToolsError, Refusal, UnicodeError) as error:
        state.error = one_line(f"{type(error).__name__}: {error}")[:300]
    state.save(update_fields=["contacted_at", "error"])


def _folder() -> str:
    return unquote(urlsplit(settings.IMAP_URL).path.strip("/")) or "INBOX"


def _connect() -> BaseMailBox:
    url, context = urlsplit(settings.IMAP_URL), ssl.create_default_context()
    host = url.hostname or ""
    server: BaseMailBox
    if url.scheme == "imaps":
        server = MailBox(host, url.port or 993, _SECONDS, ssl_context=context)
    elif url.scheme == "imap" and host in ("127.0.0.1", "localhost", "::1"):
        server = MailBoxUnencrypted(host, url.port or 143, _SECONDS)
    elif url.scheme == "imap":
        server = MailBoxStartTls(host, url.port or 143, _SECONDS, ssl_context=context)
    else:
        raise Refusal("IMAP_URL begins with imaps:// or imap://.")
    server.login(unquote(url.username or ""), unquote(url.password or ""), initial_folder=None)
    server.folder.set(_folder(), readonly=True)
    return server


def _read(server: BaseMailBox, state: Mailbox) -> None:
    status = server.folder.status(_folder(), ["UIDVALIDITY", "UIDNEXT"])
    if status["UIDVALIDITY"] == state.uid_validity:
        wanted = AND(uid=f"{state.last_uid + 1}:*")
    elif state.uid_validity:
        # The server has numbered its mail anew.
        wanted, state.last_uid = AND(date_gte=state.read_on - timedelta(1)), 0
    else:
        # An old mailbox is full of requests that were dealt with long ago.
        wanted = AND(seen=False, date_gte=state.read_on - _LOOKS_BACK)
    is_in_step = status["UIDVALIDITY"] == state.uid_validity
    uids = sorted(uid for uid in map(int, server.uids(wanted)) if uid > state.last_uid)
    for uid in uids[:_AT_ONCE] if is_in_step else uids:
        _take(server, uid)
        if is_in_step:
            state.last_uid = uid
            state.save(update_fields=["last_uid"])
    if not is_in_step:
        state.uid_validity, state.last_uid = status["UIDVALIDITY"], max(status["UIDNEXT"] - 1, *uids, 0)
    state.read_on = timezone.now().date()
    state.save(update_fields=["uid_validity", "last_uid", "read_on"])


def _take(server: BaseMailBox, uid: int) -> None:
    for head in server.fetch(uid_list=[str(uid)], headers_only=True, mark_seen=False):
        too_large = head.size_rfc822 > MAX_BYTES
        for mail in [head] if too_large else server.fetch(uid_list=[str(uid)], mark_seen=False):
            try:
                receive_mail(mail, too_large=too_large)
            except DatabaseError:
                raise
            except Exception as error:
                # One odd mail must neither be lost nor hold up those after it. Its text stays out of the log.
                logger.error("Mail %s could not be read: %s", uid, type(error).__name__)
                _keep_unread(mail)


def _keep_unread(mail: MailMessage) -> None:
    source = printable(mail.obj.as_bytes()[:MAX_MESSAGE].decode(errors="replace"))
    # Encoded parts could hide a card number, and are of no use to a reader.
    text = without_card_numbers(re.sub(r"(?m)^[A-Za-z0-9+/=]{40,}\r?\n?", "", source))
    record_inquiry(
        guest="",
        source=SOURCE,
        message=text,
        is_unconfirmed=True,
        form_key=uuid.uuid5(uuid.NAMESPACE_URL, text),
    )
