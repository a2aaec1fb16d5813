"""Signing in with a code from an authenticator app as well."""

from django.db import transaction
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from resort_core import audit
from resort_core.models import User
from resort_core.refusals import Refusal

_RECOVERY_CODES = 8


def is_on(user: User) -> bool:
    return bool(TOTPDevice.objects.filter(user=user, confirmed=True).exists())


def pending_device(user: User) -> TOTPDevice:
    return TOTPDevice.objects.filter(user=user, confirmed=False).first() or TOTPDevice.objects.create(
        user=user, name="App", confirmed=False
    )


def switch_on(user: User, code: str) -> list[str]:
    """Returns the recovery codes, each of which works once."""
    device = pending_device(user)
    if not device.verify_token(_plain(code)):
        raise Refusal("This is not the code that the app shows now.", field="code")
    with transaction.atomic():
        device.confirmed = True
        device.save()
        recovery = StaticDevice.objects.create(user=user, name="Recovery")
        codes = [
            recovery.token_set.create(token=StaticToken.random_token()).token for _ in range(_RECOVERY_CODES)
        ]
        audit.record(user, "Two-factor sign-in switched on", user=user)
    return codes


@transaction.atomic
def switch_off(user: User, *, by: User | None) -> None:
    for model in (TOTPDevice, StaticDevice):
        model.objects.filter(user=user).delete()
    audit.record(user, "Two-factor sign-in switched off", user=by)


@transaction.atomic
def accepts(user: User, code: str) -> bool:
    """A code counts once, and each wrong one doubles the wait before the next."""
    model = TOTPDevice if len(code := _plain(code)) == 6 else StaticDevice
    device = model.objects.select_for_update().filter(user=user, confirmed=True).first()
    if is_right := bool(device and device.verify_token(code)):
        lift_wait(user)
    return is_right


def lift_wait(user: User) -> None:
    for model in (TOTPDevice, StaticDevice):
        model.objects.filter(user=user).update(throttling_failure_count=0, throttling_failure_timestamp=None)


def _plain(code: str) -> str:
    return "".join(code.split()).lower()
