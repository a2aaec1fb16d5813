"""The stays that plainly need no further form, so that the list of open ones need not load them."""

from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from compliance.models.registration_forms import OwnForm, RegistrationForm
from reservations.models import Occupant


def is_plainly_settled(country: str) -> Q:
    """For a query of stays. Whatever is less plain is left to `FormDue.is_signed`."""
    occupants = Occupant.objects.filter(stay=OuterRef("pk"))
    signs_apart = Q(own_arrival__isnull=False) | Q(pk__in=OwnForm.objects.values("occupant"))
    is_settled = Q(_has_one_form_for_all(country), ~Exists(occupants.filter(signs_apart)))
    if country == "DE":
        is_settled |= Q(Exists(occupants), ~Exists(occupants.exclude(citizenship="DE")))
    return is_settled


def _has_one_form_for_all(country: str) -> Exists:
    of_its_stay = Occupant.objects.filter(stay=OuterRef("stay")).order_by().values("stay")
    entered = Coalesce(Subquery(of_its_stay.annotate(count=Count("*")).values("count")), 0)
    others = RegistrationForm.objects.filter(stay=OuterRef("stay")).exclude(pk=OuterRef("pk"))
    forms = RegistrationForm.objects.filter(
        Q(persons__gte=OuterRef("adults") + OuterRef("children") + OuterRef("babies")),
        Q(persons__gte=entered),
        ~Exists(others),
        stay=OuterRef("pk"),
        is_further=False,
        signed_at__isnull=False,
        arrival__gte=OuterRef("arrival"),
        signer__stay=F("stay"),
    )
    return Exists(forms.exclude(signer__citizenship__in=("DE", "")) if country == "DE" else forms)
