"""The hotel's list of reasons for which a person pays no city tax."""

from collections.abc import Collection, Mapping
from typing import Any

from reservations import lock
from reservations.catalogue import catalogue_of
from reservations.models import CityTaxExemption, Stay
from reservations.setup.changes import save_item
from resort_core.duties import Duty
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.text import fold

MAX_REASONS = 50
_DRIVER = "Coach driver or tour guide"
_DISABILITY = "Disability, or a carer"
_STAFF = "Staff of the house"
_RESIDENT = "Resident of the town"
_MEDICAL = "Medical treatment, or a companion"
_BUSINESS = "Business trip"
_TRAINING = "School or training"
# A start only: each town has its own rules.
USUAL_REASONS = {
    "IT": (_DRIVER, _DISABILITY, _RESIDENT, _STAFF, _MEDICAL, "Police or rescue services on duty"),
    "AT": (_DRIVER, _DISABILITY, _STAFF, _MEDICAL, _BUSINESS, _TRAINING),
    "DE": (_DISABILITY, _RESIDENT, _STAFF, _MEDICAL, _TRAINING, _DRIVER, _BUSINESS),
}


def reasons_on_offer(hotel: Property) -> list[CityTaxExemption]:
    return list(CityTaxExemption.objects.filter(is_active=True)) if hotel.has(Duty.CITY_TAX) else []


def exemption_choices(hotel: Property, stay: Stay, *, had: int | None = None) -> list[tuple[int, str]]:
    """For one person of the stay. A reason that they `had` does not fall off when it is retired."""
    if not (stay.is_holding and hotel.has(Duty.CITY_TAX) and catalogue_of(hotel).city_taxes):
        return []
    reasons = CityTaxExemption.objects.all()
    return [(reason.pk, reason.name) for reason in reasons if reason.is_active or reason.pk == had]


def add_usual_reasons() -> int:
    """Those of the property's country, unless it has a list already. Returns how many."""
    with lock.locked_hotel() as hotel:
        if not hotel.has(Duty.CITY_TAX) or CityTaxExemption.objects.exists():
            return 0
        names = USUAL_REASONS.get(hotel.country, ())
        return len(CityTaxExemption.objects.bulk_create(CityTaxExemption(name=name) for name in names))


def save_reasons(*, changes: Mapping[int, Mapping[str, Any]], new: str = "", user: User) -> None:
    """`changes` has a new `name` or `is_active` by each reason's id. `new` names one to add."""
    with lock.locked_hotel():
        reasons = list(CityTaxExemption.objects.all())
        for reason in reasons:
            if values := changes.get(reason.pk):
                vars(reason).update(values)
                _save(reason, values, reasons, user, field=f"name_{reason.pk}")
        if new and len(reasons) >= MAX_REASONS:
            raise Refusal(
                "too_many_exemption_reasons",
                "There can be {most} reasons. Rename one that you have never used.",
                most=MAX_REASONS,
                field="new",
            )
        if new:
            _save(CityTaxExemption(name=new), (), reasons, user, field="new")


def _save(
    reason: CityTaxExemption, changed: Collection[str], others: list[CityTaxExemption], user: User, field: str
) -> None:
    if any(other is not reason and fold(other.name) == fold(reason.name) for other in others):
        raise Refusal(
            "exemption_reason_exists", "“{name}” is in the list already.", name=reason.name, field=field
        )
    save_item(reason, changed=changed, user=user)
