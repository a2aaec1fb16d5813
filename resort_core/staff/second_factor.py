"""Signing in with a code from an authenticator app as well."""

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from resort_core import audit
from resort_core.audit_events import SecondFactorSwitchedOff, SecondFactorSwitchedOn
from resort_core.models import User
from resort_core.refusals import Refusal

_RECOVERY_CODES = 8
# A code of any other length is a recovery code.
_APP_CODE_LENGTH = 6
_SECONDS_FOR_THE_CODE = 300
_SESSION_KEY = "password_given"


def is_on(user: User) -> bool:
    return bool(TOTPDevice.objects.filter(user=user, confirmed=True).exists())


def pending_device(user: User) -> TOTPDevice:
    """The app that the user is setting up. It counts once they have typed a code from it."""
    device = TOTPDevice.objects.filter(user=user, confirmed=False).first()
    return device or TOTPDevice.objects.create(user=user, name="App", confirmed=False)


def switch_on(user: User, code: str) -> list[str]:
    """Returns the recovery codes, each of which works once."""
    device = pending_device(user)
    if not device.verify_token(_plain(code)):
        raise Refusal("wrong_app_code", "This is not the code that the app shows now.", field="code")
    with transaction.atomic():
        device.confirmed = True
        device.save()
        recovery = StaticDevice.objects.create(user=user, name="Recovery")
        codes = [StaticToken.random_token() for _ in range(_RECOVERY_CODES)]
        for recovery_code in codes:
            recovery.token_set.create(token=recovery_code)
        audit.record(user, SecondFactorSwitchedOn(), user=user)
    return codes


@transaction.atomic
def switch_off(user: User, *, by: User | None) -> None:
    for model in (TOTPDevice, StaticDevice):
        model.objects.filter(user=user).delete()
    audit.record(user, SecondFactorSwitchedOff(), user=by)


def await_code(session: SessionBase, user: User, next_page: str) -> None:
    """The password was right, but nobody is signed in yet."""
    session.cycle_key()
    until = timezone.now().timestamp() + _SECONDS_FOR_THE_CODE
    session[_SESSION_KEY] = [user.pk, user.get_session_auth_hash(), until, next_page]


def awaited_user(session: SessionBase) -> User | None:
    """Whose code is awaited. Nobody's once the time is up, or the account or its password has changed."""
    user_id, password_hash, until, _ = session.get(_SESSION_KEY, (0, "", 0, ""))
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user and user.get_session_auth_hash() == password_hash and timezone.now().timestamp() <= until:
        return user
    return None


def stop_awaiting(session: SessionBase) -> str:
    """Returns the page that the user was going to."""
    *_, next_page = session.pop(_SESSION_KEY)
    return str(next_page)


@transaction.atomic
def accepts(user: User, code: str) -> bool:
    """A code counts once, and each wrong one doubles the wait before the next."""
    code = _plain(code)
    model = TOTPDevice if len(code) == _APP_CODE_LENGTH else StaticDevice
    device = model.objects.select_for_update().filter(user=user, confirmed=True).first()
    if not device or not device.verify_token(code):
        return False
    lift_wait(user)
    return True


def lift_wait(user: User) -> None:
    for model in (TOTPDevice, StaticDevice):
        model.objects.filter(user=user).update(throttling_failure_count=0, throttling_failure_timestamp=None)


def _plain(code: str) -> str:
    return "".join(code.split()).lower()
