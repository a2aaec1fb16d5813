"""Mail as guests write it."""

from email.message import EmailMessage
from email.utils import make_msgid

from imap_tools import MailMessage

from inquiries.intake.mail_to_inquiry import receive_mail

ASKING = "Guten Tag, wir möchten vom 12. bis 19. Juli kommen, 2 Erwachsene und 2 Kinder (4 und 9 Jahre)."


def letter(text=ASKING, kind="plain", charset="utf-8", **headers):
    mail = EmailMessage()
    given = {
        "From": "Zoë Müller <zoe@example.com>",
        "Subject": "Anfrage",
        "Message_ID": make_msgid(domain="x"),
    }
    for name, value in (given | headers).items():
        mail[name.replace("_", "-")] = value
    mail.set_content(text, subtype=kind, charset=charset)
    return mail


def receive(mail):
    return receive_mail(MailMessage.from_bytes(bytes(mail)))
