"""Changing the set-up, under the lock and on the record."""

from collections.abc import Callable, Collection

from django.db.models import Model

from reservations import lock
from reservations.inventory.supply_changes import changing_supply
from reservations.models import (
    Board,
    CancellationPolicy,
    ChargeCategory,
    ChargeKind,
    ChildBand,
    Closure,
    Extra,
    RatePlan,
    RoomType,
    Special,
    TaxRate,
)
from reservations.pricing.cancellation_steps import check_steps
from reservations.pricing.derived_plans import check_derivation
from reservations.pricing.setup_history import recording_setup
from reservations.setup.specials import check_special
from resort_core import audit
from resort_core.audit_events import Added, FieldsChanged
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.text import label_key


def save_item(
    item: Model, *, changed: Collection[str], user: User, seen: int | None = None, accepted: str | None = None
) -> None:
    """`accepted` is the answer to the `Question` about what it does to stays and blocks."""
    with lock.locked_hotel() as hotel, recording_setup(hotel, user):
        audit.refuse_if_changed(item, seen=seen)
        _check(item, changed)
        changes_supply = isinstance(item, Closure | RoomType)
        with changing_supply(accepted=accepted if changes_supply else None):
            _write(item, changed, user)
        if isinstance(item, Extra) and item.category_id:
            ChargeCategory.objects.filter(pk=item.category_id).update(was_on_extra=True)


def save_settings(
    settings: Model, *, save: Callable[[], object], changed: Collection[str], user: User, seen: int | None
) -> None:
    """For settings that are one row, which exists once they are first saved. `save` writes them."""
    with lock.locked_hotel():
        audit.refuse_if_changed(settings, seen=seen)
        save()
        audit.record(settings, FieldsChanged(list(changed)), user=user)


def _write(item: Model, changed: Collection[str], user: User) -> None:
    if item.pk is None:
        item.save()
        audit.record(item, Added(), user=user)
    elif changed:
        item.save(update_fields=list(changed))
        audit.record(item, FieldsChanged(list(changed)), user=user)


def _check(item: Model, changed: Collection[str]) -> None:
    if isinstance(item, RatePlan):
        check_derivation(item)
    elif isinstance(item, CancellationPolicy):
        check_steps(item)
    elif isinstance(item, Special):
        check_special(item)
    elif isinstance(item, RoomType):
        codes = RoomType.objects.exclude(pk=item.pk or 0).values_list("code", flat=True)
        if label_key(item.code) in map(label_key, codes):
            raise Refusal("room_type_code_taken", "Another room type has this code.", field="code")
    elif isinstance(item, ChildBand):
        same_age = ChildBand.objects.filter(plan=item.plan, up_to_age=item.up_to_age)
        if same_age.exclude(pk=item.pk or 0).exists():
            raise Refusal("child_band_exists", "There is a band for this age already.", field="up_to_age")
    elif isinstance(item, ChargeCategory):
        names = ChargeCategory.objects.exclude(pk=item.pk or 0).values_list("name", flat=True)
        if label_key(item.name) in map(label_key, [*names, *ChargeKind.values]):
            raise Refusal("category_name_taken", "There is a kind of charge with this name.", field="name")
    elif isinstance(item, TaxRate):
        same_day = TaxRate.objects.filter(kind=item.kind, category=item.category, valid_from=item.valid_from)
        if same_day.exclude(pk=item.pk or 0).exists():
            raise Refusal(
                "tax_rate_exists", "A rate for this charge and date already exists.", field="valid_from"
            )
    elif isinstance(item, Board) and item.pk and "code" in changed:
        raise Refusal(
            "board_code_fixed", "Stays refer to a board by its code, so the code cannot change.", field="code"
        )
