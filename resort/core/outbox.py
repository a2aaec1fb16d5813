"""Mail waits in the database until a worker has handed it to the mail server."""

import smtplib
from datetime import timedelta
from email.utils import formataddr, make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Model, QuerySet
from django.utils import timezone

from resort.core.audit import one_of
from resort.core.broker import wake_worker
from resort.core.locks import try_lock
from resort.core.models import Mail, Property, User
from resort.core.text import one_line

# What has waited longer is out of date, and must not go out when a mail server is first set up.
TRIED_FOR = timedelta(days=3)
_LONGEST_PAUSE = timedelta(minutes=10)


def queue(
    *,
    to: str,
    subject: str,
    body: str,
    about: Model,
    user: User | None,
    file_name: str = "",
    file: bytes = b"",
    answers: str = "",
) -> Mail:
    mail = Mail.objects.create(
        to=one_line(to),
        subject=one_line(subject)[:300],
        body=body,
        file_name=file_name,
        file=file,
        message_id=make_msgid(
            domain=parseaddr(settings.DEFAULT_FROM_EMAIL)[1].partition("@")[2] or "localhost"
        ),
        answers=answers,
        about_type=about._meta.label_lower,
        about_id=about.pk,
        user=user,
        queued_at=timezone.now(),
        next_attempt_at=timezone.now(),
    )
    wake_worker("send_mail")
    return mail


def readable() -> QuerySet[Mail]:
    """Not the links that reset passwords: with one, a clerk could become the manager."""
    return Mail.objects.exclude(about_type=User._meta.label_lower)


def mail_about(*records: Model) -> QuerySet[Mail]:
    return Mail.objects.filter(one_of("about", records)).defer("file").order_by("-id")


def try_again(mail: Mail) -> None:
    now = timezone.now()
    Mail.objects.filter(pk=mail.pk, sent_at=None).update(queued_at=now, next_attempt_at=now, attempts=0)
    wake_worker("send_mail")


def due() -> QuerySet[Mail]:
    return Mail.objects.filter(next_attempt_at__lte=timezone.now()).order_by("next_attempt_at", "id")


def send_due() -> None:
    """A message is marked only once the server has it: a crash between the two sends it twice."""
    if not settings.SENDS_MAIL:
        return
    with try_lock("mail") as held:
        while held and (mail := due().first()):
            if mail.queued_at < timezone.now() - TRIED_FOR:
                _update(mail, next_attempt_at=None, error=mail.error or "It waited for over three days.")
            elif not _send(mail):
                return


def _send(mail: Mail) -> bool:
    """Whether to go on with the next one."""
    try:
        _message(mail).send()
    except (OSError, ValueError) as error:
        pause = min(timedelta(seconds=30 * 2 ** min(mail.attempts, 10)), _LONGEST_PAUSE)
        _update(
            mail,
            next_attempt_at=None if _is_final(error) else timezone.now() + pause,
            attempts=mail.attempts + 1,
            error=one_line(f"{type(error).__name__}: {error}")[:300],
        )
        return _is_final(error)
    _update(mail, next_attempt_at=None, sent_at=timezone.now(), error="")
    return True


def _message(mail: Mail) -> EmailMessage:
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    sender = formataddr((name or one_line(Property.current().name), address))
    # Asks other systems not to answer by themselves what nobody here wrote by hand.
    headers = {"Message-ID": mail.message_id, "X-Auto-Response-Suppress": "OOF, AutoReply"}
    headers |= {} if mail.user_id else {"Auto-Submitted": "auto-generated"}
    headers |= {"In-Reply-To": mail.answers, "References": mail.answers} if mail.answers else {}
    message = EmailMessage(mail.subject, mail.body, sender, [mail.to], headers=headers)
    if mail.file_name:
        message.attach(mail.file_name, bytes(mail.file))
    return message


def _is_final(error: Exception) -> bool:
    """The fault is with this message, not with the server."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code >= 500
    return not isinstance(error, OSError)


def _update(mail: Mail, **values: object) -> None:
    Mail.objects.filter(pk=mail.pk).update(**values)


def mailed(mail: Mail) -> str:
    """What to tell the clerk who wrote it."""
    if settings.SENDS_MAIL:
        return f"It is on its way to {mail.to}."
    return "It is in the outbox, but will not be sent: no mail server is set up."
