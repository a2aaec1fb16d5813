"""The settings of recommendations: saving them, and handing them to the recommender."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from forecasting.audit_events import RecommendationSettingsChanged, SettingChange
from forecasting.methods.prices.bounds import Bounds
from forecasting.methods.prices.price_settings import PriceSettings
from forecasting.models import LockedNight, RecommendationSettings, RoomTypeBounds
from reservations.catalogue import Catalogue, catalogue_of
from reservations.lock import locked_hotel
from reservations.models import RatePlan, RoomType
from reservations.pricing.derived_plans import base_plan
from resort_core import audit
from resort_core.consequence_warnings import ask_first
from resort_core.models import User
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.text import plain_number

# A room type's floor and ceiling as amounts.
Amounts = tuple[Decimal | None, Decimal | None]


def priced_plan(catalogue: Catalogue) -> RatePlan | None:
    """The plan whose prices are recommended: the default plan, or its parent. Never a contracted one."""
    default = catalogue.default_plan
    plan = base_plan(default, catalogue) if default else None
    return None if plan is None or plan.company_id else plan


def price_settings(type_ids: Sequence[int]) -> PriceSettings:
    """In the bounds, a room type is its place in `type_ids`."""
    stored = RecommendationSettings.current()
    amounts = stored_amounts()
    by_place = {place: amounts[pk] for place, pk in enumerate(type_ids) if pk in amounts}
    locked = LockedNight.objects.values_list("night", flat=True)
    bounds = Bounds(
        floor_percent=Decimal(stored.floor_percent),
        ceiling_percent=Decimal(stored.ceiling_percent),
        step_percent=Decimal(stored.step_percent),
        rounding=Decimal(stored.rounding),
        floor_amounts={place: floor for place, (floor, _) in by_place.items() if floor},
        ceiling_amounts={place: ceiling for place, (_, ceiling) in by_place.items() if ceiling},
        locked_nights=frozenset(night.toordinal() for night in locked),
    )
    return PriceSettings(stored.loss_percent, float(stored.room_cost), stored.longest_min_stay, bounds)


def stored_amounts() -> dict[int, Amounts]:
    rows = RoomTypeBounds.objects.values_list("room_type", "floor", "ceiling")
    return {type_id: (floor, ceiling) for type_id, floor, ceiling in rows}


def save_settings(
    *,
    values: Mapping[str, Any],
    amounts: Mapping[int, Amounts],
    user: User | None,
    seen: int | None = None,
    accepted: str | None = None,
) -> bool:
    """`values` are fields of `RecommendationSettings`, and `amounts` are by room type. Whether any differ."""
    with locked_hotel() as hotel:
        settings = RecommendationSettings.current()
        audit.refuse_if_changed(settings, seen=seen)
        if values.get("is_automatic") and not settings.is_automatic:
            ask_first([_what_automatic_mode_does()], accepted=accepted)
        changes = []
        for name, value in values.items():
            changes += _change(name, getattr(settings, name), value)
            setattr(settings, name, value)
        before = stored_amounts()
        for kind in catalogue_of(hotel).types.values():
            if kind.pk in amounts:
                changes += _save_amounts(kind, before.get(kind.pk, (None, None)), amounts[kind.pk])
        if changes:
            settings.save()
            audit.record(settings, RecommendationSettingsChanged(changes), user=user)
    return bool(changes)


def _save_amounts(kind: RoomType, before: Amounts, after: Amounts) -> list[SettingChange]:
    floor, ceiling = after
    if floor and ceiling and floor > ceiling:
        raise Refusal(
            "ceiling_below_floor",
            "The ceiling of {room_type} is below its floor.",
            room_type=kind,
            field=f"ceiling_{kind.pk}",
        )
    if after != before:
        RoomTypeBounds.objects.update_or_create(room_type=kind, defaults={"floor": floor, "ceiling": ceiling})
    return _change("floor", before[0], floor, kind.name) + _change("ceiling", before[1], ceiling, kind.name)


def _change(name: str, before: Any, after: Any, room_type: str = "") -> list[SettingChange]:
    if before == after:
        return []
    return [SettingChange(name, _storable(before), _storable(after), room_type)]


def _storable(value: Any) -> bool | Decimal | None:
    return value if value is None or isinstance(value, bool) else Decimal(plain_number(Decimal(value)))


def _what_automatic_mode_does() -> Phrase:
    return Phrase(
        "Prices and minimum stays change on the booking site and the channels without anybody looking, "
        "beginning with the list that is made now."
    )
