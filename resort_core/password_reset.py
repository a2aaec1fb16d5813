from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from resort_core import outbox
from resort_core.models import Property, User

_PAUSE = timedelta(minutes=5)


def mail_reset_link(username: str, *, origin: str) -> None:
    """Says nothing of whether there is such an account."""
    user = (
        User.objects.filter(username=User.normalize_username(username), is_active=True)
        .exclude(email="")
        .first()
    )
    if not user or outbox.mail_about(user).filter(queued_at__gt=timezone.now() - _PAUSE).exists():
        return
    arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    link = f"{settings.RESORT_URL or origin}{reverse('reset_password', args=arguments)}"
    outbox.mail_about(user).delete()
    outbox.queue(
        to=user.email,
        subject=f"A new password for {Property.current().name}",
        body=f"Choose a new password for {user.username} here, within an hour:\n\n{link}\n\n"
        "If you did not ask for this, do nothing.",
        about=user,
        user=None,
    )
