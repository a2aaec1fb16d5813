"""Printing a form and signing it. A signed form never changes: a correction is a further form."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from billing.models import BillingSettings
from compliance.models.registration_forms import OwnForm, RegistrationForm, RegistrationSettings
from compliance.registration_forms import audit_events as events
from compliance.registration_forms.retention import end_of_retention
from compliance.registration_forms.sheet import OF_COMPANION, OF_SIGNER, Sheet, details_of, name_in
from compliance.registration_forms.signature import Strokes
from compliance.registration_forms.signers import FormDue, form_due, forms_due
from reservations.models import Occupant, Stay
from reservations.reservation_edits import editing, locked_for_sales, log
from resort_core.models import Property, User
from resort_core.refusals import Refusal, Stale
from resort_core.stored_facts import read_stored, stored
from resort_core.text import fold

CAN_BE_UNMARKED_FOR = timedelta(days=1)


def sheet_for(due: FormDue) -> Sheet:
    """As things stand."""
    return _sheet(due, _letterhead(due.hotel))


def print_form(*, stay: Stay, key: int, user: User) -> RegistrationForm:
    """Until it is signed, printing again brings the same number up to date."""
    with editing(stay, None) as hotel:
        due = _due(hotel, stay, key)
        return _print(due, sheet_for(due), user)


def print_unsigned_forms(*, stays: Sequence[Stay], user: User) -> list[RegistrationForm]:
    with locked_for_sales() as hotel:
        letterhead = _letterhead(hotel)
        unsigned = [due for due in forms_due(hotel, stays) if not due.is_signed]
        return [_print(due, _sheet(due, letterhead), user) for due in unsigned]


def mark_signed_on_paper(*, stay: Stay, key: int, user: User) -> RegistrationForm | None:
    """It is stored as it was last printed, or else as things stand. None if it was signed already."""
    with editing(stay, None) as hotel:
        due = _due(hotel, stay, key)
        _refuse_before_arrival(due)
        form = due.printed
        if due.is_signed and not form:
            return None
        if form and form.printed:
            sheet = read_stored(form.printed, Sheet)
        else:
            form = _form_for(due)
            sheet = sheet_for(due)
        _store_signed(form, due, sheet)
        log(stay.reservation, events.RegistrationFormSignedOnPaper(form.number), user=user)
        return form


def mark_unsigned(*, form: RegistrationForm, user: User) -> None:
    """For a click on the wrong room."""
    with editing(form.stay, None):
        form.refresh_from_db()
        if not form.signed_at:
            return
        if not can_be_unmarked(form):
            raise Refusal(
                "signed_form_is_final",
                "Only a stay's latest mark for paper can be taken back, and only within a day.",
            )
        form.printed = form.signed
        form.signed = None
        form.signed_at = None
        form.search_names = ""
        form.save()
        log(form.stay.reservation, events.RegistrationFormMarkedUnsigned(form.number), user=user)


def can_be_unmarked(form: RegistrationForm) -> bool:
    if not form.signed_at or form.signature or timezone.now() > form.signed_at + CAN_BE_UNMARKED_FOR:
        return False
    later = RegistrationForm.objects.filter(stay=form.stay_id, signer=form.signer_id, number__gt=form.number)
    # An erased guest's form must not become one that is only printed, which would then be thrown away.
    return not later.exists() and bool(form.stay.guest_id or form.stay.reservation.guest_id)


def sign_on_tablet(*, offered: FormDue, shown: Sheet, signature: Strokes, user: User) -> RegistrationForm:
    """`shown` is what the guest has read, and `user` who handed them the tablet."""
    stay = offered.stay
    with editing(stay, None) as hotel:
        due = _due(hotel, stay, offered.key)
        refuse_tablet(due)
        if sheet_for(due) != shown or due.last_number != offered.last_number:
            raise Stale("sheet_changed", "This form was changed or signed in the meantime.")
        form = _form_for(due)
        form.signature = signature
        _store_signed(form, due, shown)
        log(stay.reservation, events.RegistrationFormSignedOnTablet(form.number), user=user)
        return form


def refuse_tablet(due: FormDue) -> None:
    if not RegistrationSettings.current(due.hotel).allows_tablet:
        raise Refusal("tablet_not_allowed", "Signing on a tablet is switched off in the settings.")
    _refuse_before_arrival(due)
    if due.missing:
        raise Refusal(
            "form_incomplete",
            "Nothing can be written in on a tablet, so complete the form first: {missing}.",
            missing=", ".join(due.missing),
        )


def set_own_form(*, occupant: Occupant, has_own: bool) -> None:
    with locked_for_sales():
        if has_own:
            OwnForm.objects.get_or_create(occupant=occupant)
        else:
            OwnForm.objects.filter(occupant=occupant).delete()


def _due(hotel: Property, stay: Stay, key: int) -> FormDue:
    due = form_due(hotel, stay, key)
    if not due or stay.status in Stay.RELEASED:
        raise Refusal("form_not_needed", "This form is not needed any more.")
    return due


def _refuse_before_arrival(due: FormDue) -> None:
    if not due.has_come:
        raise Refusal("form_before_arrival", "A form is signed on arrival, and these guests are not due yet.")


def _letterhead(hotel: Property) -> list[str]:
    number = RegistrationSettings.current(hotel).hotel_number
    address = ", ".join(BillingSettings.current().address.splitlines())
    return list(filter(None, [hotel.name, address, number and f"Kennzahl {number}"]))


def _sheet(due: FormDue, letterhead: list[str]) -> Sheet:
    country = due.hotel.country
    wanted = OF_SIGNER[country]
    is_national = due.signer.citizenship == country
    return Sheet(
        country=country,
        hotel=letterhead,
        arrival=due.arrival,
        departure=due.departure,
        signer=details_of(due.signer, [each for each in wanted if not (is_national and each.is_of_document)]),
        companions=[details_of(person, OF_COMPANION[country]) for person in due.people[1:]],
    )


def _print(due: FormDue, sheet: Sheet, user: User) -> RegistrationForm:
    form = _form_for(due)
    if form.printed != stored(sheet):
        form.printed = stored(sheet)
        form.save()
        log(due.stay.reservation, events.RegistrationFormPrinted(form.number), user=user)
    return form


def _form_for(due: FormDue) -> RegistrationForm:
    """The one that waits for a signature, or else one with the next number. Not saved yet."""
    settings = RegistrationSettings.current(due.hotel)
    form = due.printed
    if not form:
        last = RegistrationForm.objects.aggregate(last=Max("number", default=0))["last"]
        number = max(last + 1, settings.first_number)
        form = RegistrationForm(number=number, stay=due.stay, is_further=due.is_further)
    form.signer_id = due.signer.id
    form.persons = len(due.people)
    form.arrival = due.arrival
    form.keep_years = settings.keep_years
    form.kept_until = end_of_retention(due.stay, settings.keep_years)
    return form


def _store_signed(form: RegistrationForm, due: FormDue, sheet: Sheet) -> None:
    # A form that was filled in by hand is found by the name under which the desk knows them.
    names = [sheet.name or due.name, *map(name_in, sheet.companions)]
    form.search_names = fold("\n".join(filter(None, names)))
    form.signed = stored(sheet)
    form.printed = None
    form.signed_at = timezone.now()
    form.save()
