"""The hotel's list of reasons for which a person pays no city tax."""

from reservations import lock
from reservations.catalogue import catalogue_of
from reservations.models import CityTaxExemption, Stay
from resort_core.duties import Duty
from resort_core.models import Property

_DRIVER = "Coach driver or tour guide"
_DISABILITY = "Disability, or a carer"
_STAFF = "Staff of the house"
_RESIDENT = "Resident of the town"
_MEDICAL = "Medical treatment, or a companion"
_BUSINESS = "Business trip"
_TRAINING = "School or training"
# A start only: each town has its own rules.
_USUAL_REASONS = {
    "IT": (_DRIVER, _DISABILITY, _RESIDENT, _STAFF, _MEDICAL, "Police or rescue services on duty"),
    "AT": (_DRIVER, _DISABILITY, _STAFF, _MEDICAL, _BUSINESS, _TRAINING),
    "DE": (_BUSINESS, _DISABILITY, _RESIDENT, _STAFF, _MEDICAL, _TRAINING, _DRIVER),
}


def reasons_on_offer(hotel: Property) -> list[CityTaxExemption]:
    return list(CityTaxExemption.objects.filter(is_active=True)) if hotel.has(Duty.LOCAL_TAX) else []


def exemption_choices(hotel: Property, stay: Stay, *, had: int | None = None) -> list[tuple[int, str]]:
    """For one person of the stay. A reason that they `had` does not fall off when it is retired."""
    if not (stay.is_holding and hotel.has(Duty.LOCAL_TAX) and catalogue_of(hotel).city_taxes):
        return []
    reasons = CityTaxExemption.objects.all()
    return [(reason.pk, reason.name) for reason in reasons if reason.is_active or reason.pk == had]


def add_usual_reasons() -> int:
    """Those of the property's country, unless it has a list already. Returns how many."""
    with lock.locked_hotel() as hotel:
        if not hotel.has(Duty.LOCAL_TAX) or CityTaxExemption.objects.exists():
            return 0
        names = _USUAL_REASONS.get(hotel.country, ())
        return len(CityTaxExemption.objects.bulk_create(CityTaxExemption(name=name) for name in names))
