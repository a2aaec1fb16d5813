"""Mail waits in the database until a worker has handed it to the mail server."""

from datetime import timedelta
from email.utils import formataddr, make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Model, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from resort_core.audit import one_of
from resort_core.broker import wake_worker
from resort_core.job_locks import try_lock
from resort_core.models import Mail, Property, User
from resort_core.smtp_replies import Fault, fault_of, in_words
from resort_core.text import one_line

# What has waited longer is out of date, and must not go out when a mail server is first set up.
TRIED_FOR = timedelta(days=3)
_LONGEST_PAUSE = timedelta(minutes=10)

# For the packages above this one. Each is sent with the `mail`.
not_delivered = Signal()
delivered = Signal()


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
    kind: str = "",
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
        kind=kind,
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


def unsent() -> QuerySet[Mail]:
    return Mail.objects.filter(sent_at=None, dismissed_at=None)


def unsent_after_failure() -> QuerySet[Mail]:
    """Whether it is still being tried or has been given up."""
    return unsent().exclude(error="")


def failed() -> QuerySet[Mail]:
    """Given up, and not yet seen to."""
    return (unsent() & readable()).filter(next_attempt_at=None).defer("file", "body").order_by("id")


def try_again(*mails: Mail) -> int:
    """Returns how many of them were still to be sent."""
    now = timezone.now()
    chosen = Mail.objects.filter(pk__in=[mail.pk for mail in mails], sent_at=None)
    count = chosen.update(queued_at=now, next_attempt_at=now, attempts=0, dismissed_at=None)
    wake_worker("send_mail")
    return count


def dismiss(mails: QuerySet[Mail]) -> int:
    """Takes those that have failed off the list of what is to be seen to."""
    return failed().filter(pk__in=mails.values("pk")).update(dismissed_at=timezone.now())


def give_up(mail: Mail, failure: object, *, on_failure: object = None) -> None:  # TRANSITION
    """Also for a mail that the server took, and that has come back."""
    _report_failure(mail, sent_at=None, next_attempt_at=None, error=str(failure))


def due() -> QuerySet[Mail]:
    return Mail.objects.filter(next_attempt_at__lte=timezone.now()).order_by("next_attempt_at", "id")


def send_due() -> None:
    """A message is marked only once the server has it: a crash between the two sends it twice."""
    if not settings.SENDS_MAIL:
        return
    with try_lock("mail") as held:
        server_works = False
        while held and (mail := due().first()):
            if mail.queued_at < timezone.now() - TRIED_FOR:
                give_up(mail, mail.error or "It waited for over three days.")
                continue
            fault = _send(mail, server_works=server_works)
            if fault in (Fault.PASSING, Fault.ACCOUNT):
                return
            server_works = fault is None


def _send(mail: Mail, *, server_works: bool) -> Fault | None:
    """`server_works` says that the server has just taken another mail."""
    try:
        _message(mail).send()
    except (OSError, ValueError) as error:
        fault = fault_of(error)
        if fault is Fault.UNCLEAR and mail.is_refused and server_works:
            fault = Fault.MAIL
        _note_fault(mail, fault, one_line(in_words(error))[:300])
        return fault
    _note_delivery(mail)
    return None


def _note_fault(mail: Mail, fault: Fault, error: str) -> None:
    pause = min(timedelta(seconds=30 * 2 ** min(mail.attempts, 10)), _LONGEST_PAUSE)
    note = _report_failure if fault in (Fault.MAIL, Fault.UNCLEAR) else _update
    note(
        mail,
        next_attempt_at=None if fault is Fault.MAIL else timezone.now() + pause,
        attempts=mail.attempts + 1,
        error=error,
        is_refused=fault in (Fault.ACCOUNT, Fault.UNCLEAR),
    )


@transaction.atomic
def _report_failure(mail: Mail, **values: object) -> None:
    vars(mail).update(values)
    # Before the row is written: a receiver takes the property's lock, which must come first.
    not_delivered.send(Mail, mail=mail)
    _update(mail, **values)


def _note_delivery(mail: Mail) -> None:
    """In no transaction: whatever fails after the first step must not make the mail go twice."""
    now = timezone.now()
    had_trouble = bool(mail.error)
    _update(mail, next_attempt_at=None, sent_at=now, error="", is_refused=False)
    # The server takes mail. What it refused either goes as well, or turns out to be at fault itself.
    refused = unsent().filter(is_refused=True)
    refused.exclude(next_attempt_at=None).update(next_attempt_at=now)
    refused.filter(next_attempt_at=None).update(is_refused=False)
    if mail.kind:
        same_letter = Mail.objects.filter(about_type=mail.about_type, about_id=mail.about_id, kind=mail.kind)
        dismiss(same_letter.filter(pk__lt=mail.pk))
    if had_trouble:
        delivered.send(Mail, mail=mail)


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


def _update(mail: Mail, **values: object) -> None:
    Mail.objects.filter(pk=mail.pk).update(**values)


def mailed(mail: Mail) -> str:
    """What to tell the clerk who wrote it."""
    if settings.SENDS_MAIL:
        return f"It is on its way to {mail.to}."
    return "It is in the outbox, but will not be sent: no mail server is set up."
