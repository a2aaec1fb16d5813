"""Finding forms again, and printing them."""

from datetime import date

from django.db.models import Q, QuerySet

from compliance.models.registration_forms import RegistrationForm
from compliance.registration_forms.pdf import Copy, render_forms
from compliance.registration_forms.sheet import Sheet
from reservations.models import Stay
from reservations.search import has_words
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.stored_facts import read_stored

MAX_IN_A_PDF = 3000


def all_forms() -> QuerySet[RegistrationForm]:
    return RegistrationForm.objects.select_related("stay__reservation", "stay__room", "signer")


def forms_of_period(first: date, last: date) -> QuerySet[RegistrationForm]:
    """Of everybody who was here on one of those days."""
    return all_forms().filter(arrival__lte=last, stay__departure__gte=first)


def forms_found(text: str) -> QuerySet[RegistrationForm]:
    """By a name, the form's number or the reservation's reference."""
    by_name = has_words(text, "search_names")
    by_number = Q(number=int(text)) if text.isdecimal() and len(text) < 10 else Q()
    return all_forms().filter(by_name | by_number | Q(stay__reservation__reference__iexact=text))


def sheet_on(form: RegistrationForm) -> Sheet | None:
    """None for a number that was not used."""
    data = form.signed or form.printed
    return read_stored(data, Sheet) if data else None


def forms_as_pdf(forms: QuerySet[RegistrationForm], hotel: Property) -> bytes:

    if forms.count() > MAX_IN_A_PDF:
        raise Refusal(
            "too_many_forms",
            "One PDF holds at most {most} forms. Choose a shorter period.",
            most=MAX_IN_A_PDF,
        )
    copies = [
        Copy(
            number=form.number,
            sheet=sheet,
            reference=form.stay.reservation.reference,
            signed_at=form.signed_at.astimezone(hotel.zone) if form.signed_at else None,
            strokes=form.signature,
            left_on=_left_on(form, hotel.business_date),
        )
        for form in forms
        if (sheet := sheet_on(form))
    ]
    if not copies:
        raise Refusal("no_forms", "There is no form to print.")
    return render_forms(copies)


def _left_on(form: RegistrationForm, today: date) -> date | None:
    """The check-out is Austria's entry of the departure. Whoever has a further form may leave sooner."""
    own = form.signer.own_departure if form.signer and form.is_further else None
    if own and own < min(today, form.stay.departure):
        return own
    return form.stay.departure if form.stay.status == Stay.Status.STAYED else None
