"""Deleting forms whose time is up."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from django.db.models import Q

from compliance.models.registration_forms import RegistrationForm
from reservations.models import Stay
from resort_core.models import Property

# Time enough to mark a paper as signed that was put aside.
UNSIGNED_KEPT_FOR = timedelta(days=30)
_AT_A_TIME = 500


def end_of_retention(stay: Stay, years: int) -> date:
    return stay.departure + relativedelta(years=years)


def delete_old_forms() -> None:
    """Also while the duty is switched off. It writes nothing, and so takes no lock, if nothing is due."""
    today = Property.current().business_date
    over = RegistrationForm.objects.filter(kept_until__lt=today).select_related("stay")
    for form in over.order_by("kept_until")[:_AT_A_TIME]:
        # The stay may have been extended after the form was signed.
        form.kept_until = end_of_retention(form.stay, form.keep_years)
        if form.kept_until < today:
            form.delete()
        else:
            form.save(update_fields=["kept_until"])
    is_unused = Q(stay__status__in=Stay.RELEASED) | Q(stay__departure__lt=today - UNSIGNED_KEPT_FOR)
    unused = RegistrationForm.objects.filter(is_unused, printed__isnull=False)
    if unused.exists():
        unused.update(printed=None)
