"""Changing the set-up, under the lock and on the record."""

from collections.abc import Collection
from contextlib import nullcontext

from django.db.models import Model

from reservations import lock
from reservations.inventory.supply_changes import changing_supply
from reservations.models import Board, ChildBand, Closure, RatePlan, RoomType
from resort_core import audit
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.tables.cells import label_key


def save_item(
    item: Model, *, changed: Collection[str], user: User, seen: int | None = None, accepted: str | None = None
) -> None:
    """`accepted` is the answer to the `Question` about what it does to stays and blocks."""
    with lock.locked_hotel():
        audit.refuse_if_changed(item, seen=seen)
        _check(item, changed)
        with changing_supply(accepted=accepted) if isinstance(item, Closure | RoomType) else nullcontext():
            _write(item, changed, user)


def _write(item: Model, changed: Collection[str], user: User) -> None:
    if item.pk is None:
        item.save()
        audit.record(item, "Added", user=user)
    elif changed:
        item.save(update_fields=list(changed))
        audit.record(item, f"Changed: {', '.join(name.replace('_', ' ') for name in changed)}", user=user)


def _check(item: Model, changed: Collection[str]) -> None:
    if isinstance(item, RatePlan):
        if item.parent and (item.parent.parent_id or item.parent_id == item.pk):
            raise Refusal("Derive it from a plan that has prices of its own.", field="parent")
        if item.parent and item.pk and RatePlan.objects.filter(parent=item).exists():
            raise Refusal("Other plans are derived from this one.", field="parent")
        for name in (
            ("per_person", "single_supplement", "included_guests", "extra_guest") if item.parent else ()
        ):
            if getattr(item, name) not in (getattr(RatePlan(), name), getattr(item.parent, name)):
                raise Refusal("A derived plan takes this from the plan that it is derived from.", field=name)
        if not item.parent and (item.adjust_percent or item.adjust_amount):
            raise Refusal("A difference needs a plan to be derived from.", field="parent")
    elif isinstance(item, RoomType):
        others = RoomType.objects.exclude(pk=item.pk or 0).values_list("code", flat=True)
        if label_key(item.code) in map(label_key, others):
            raise Refusal("Another room type has this code.", field="code")
    elif isinstance(item, ChildBand):
        if (
            ChildBand.objects.filter(plan=item.plan, up_to_age=item.up_to_age)
            .exclude(pk=item.pk or 0)
            .exists()
        ):
            raise Refusal("There is a band for this age already.", field="up_to_age")
    elif isinstance(item, Board) and item.pk and "code" in changed:
        raise Refusal("Stays refer to a board by its code, so the code cannot change.", field="code")
