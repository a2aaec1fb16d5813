"""Adding and changing staff accounts."""

from typing import Any

from axes.utils import reset
from django.db import transaction
from django.http import HttpRequest

from resort_core import audit
from resort_core.audit_events import StaffAdded, StaffChanged, StaffEmailChanged
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.staff import second_factor
from resort_core.staff.roles import Role


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed sign-ins count against the account, however its name was spelt."""
    typed = (credentials or request.POST).get("username") or ""
    return User.normalize_username(typed)[:150]


def add_staff(
    *, username: str, name: str, role: str, password: str, by: User | None, email: str = ""
) -> User:
    user = User(username=User.normalize_username(username), name=name, email=email, role=role)
    user.set_password(password)
    with transaction.atomic():
        user.save()
        audit.record(user, StaffAdded(Role(role)), user=by)
    return user


@transaction.atomic
def change_staff(
    user: User,
    *,
    name: str,
    email: str,
    role: str,
    is_active: bool,
    password: str,
    by: User | None,
    drops_second_factor: bool = False,
    seen: int | None = None,
) -> None:
    """An empty password keeps the old one. Any change also lifts a lockout."""
    # Two managers who demote each other at once must not both succeed.
    Property.objects.select_for_update().get()
    audit.refuse_if_changed(user, seen=seen)
    user.name = name
    user.email = email
    user.role = role
    user.is_active = is_active
    if drops_second_factor:
        second_factor.switch_off(user, by=by)
    if password:
        user.set_password(password)
    user.save()
    if not User.objects.filter(role=Role.MANAGER, is_active=True).exists():
        raise Refusal("last_manager", "The property needs at least one manager who may sign in.")
    reset(username=user.username)
    second_factor.lift_wait(user)
    event = StaffChanged(Role(role), may_sign_in=is_active, has_new_password=bool(password))
    audit.record(user, event, user=by)


def reset_sign_in(user: User, password: str) -> None:
    """For somebody who is locked out: a new password, and no second factor."""
    change_staff(
        user,
        name=user.name,
        email=user.email,
        role=user.role,
        is_active=user.is_active,
        password=password,
        drops_second_factor=True,
        by=None,
    )


@transaction.atomic
def change_own_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])
    audit.record(user, StaffEmailChanged(), user=user)
