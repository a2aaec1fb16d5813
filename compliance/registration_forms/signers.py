"""Who has to sign a registration form, for whom, and by when."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from compliance.models.registration_forms import OwnForm, RegistrationForm, RegistrationSettings
from compliance.registration_forms.settled_stays import is_plainly_settled
from compliance.registration_forms.sheet import OF_COMPANION, OF_SIGNER
from reservations.models import Occupant, Stay
from reservations.occupants.person import Person
from reservations.occupants.required_details import missing_of
from reservations.stay_lists import listed_stays
from resort_core.business_date import calendar_shift
from resort_core.duties import Duty
from resort_core.models import Property


@dataclass
class FormDue:
    """One form that a stay needs. The first of its people signs; those not entered yet are blank."""

    hotel: Property
    stay: Stay
    people: list[Person]
    is_further: bool = False
    # Those that were printed or signed for it, the oldest first.
    forms: list[RegistrationForm] = field(default_factory=list)

    def get_absolute_url(self) -> str:
        return reverse("stay_registration", args=[self.stay.pk])

    @property
    def signer(self) -> Person:
        return self.people[0]

    @property
    def key(self) -> int:
        """Tells it from the stay's other forms. The room's own has 0, whoever signs it."""
        return (self.signer.id or 0) if self.is_further else 0

    @property
    def name(self) -> str:
        return self.signer.name or self.stay.title

    @property
    def arrival(self) -> date:
        return _arrival_of(self.signer, self.stay)

    @property
    def departure(self) -> date:
        last = max(person.own_departure or self.stay.departure for person in self.people)
        return max(min(last, self.stay.departure), self.arrival)

    @property
    def has_come(self) -> bool:
        """Whether the day has come on which it can be signed."""
        return self.stay.status in Stay.SOLD and self.arrival <= self.hotel.business_date

    @property
    def printed(self) -> RegistrationForm | None:
        """The one that waits for a signature."""
        return next((form for form in self.forms if not form.signed_at), None)

    @property
    def last_signed(self) -> RegistrationForm | None:
        return next((form for form in reversed(self.forms) if form.signed_at), None)

    @property
    def last_number(self) -> int:
        """It changes with each signature, and is 0 before the first."""
        return self.last_signed.number if self.last_signed else 0

    @property
    def is_signed(self) -> bool:
        """Not if somebody has joined since, its signer has gone to another form, or the stay was put off."""
        form = self.last_signed
        if form is None or form.arrival < self.stay.arrival:
            return False
        signers = [None, *(person.id for person in self.people)]
        return form.persons >= len(self.people) and form.signer_id in signers

    @property
    def missing(self) -> list[str]:
        """In words."""
        country = self.hotel.country
        named = [person for person in self.people if person.id]
        words = []
        for person in named:
            signs = person is self.signer
            on_form = OF_SIGNER[country] if signs else OF_COMPANION[country]
            whose = "" if signs else f"{person.name}’s "
            lacking = missing_of(self.hotel, person, is_head=signs)
            words += [f"{whose}{detail.label}" for detail in lacking if detail in on_form]
        if unnamed := len(self.people) - len(named):
            words.append(f"{unnamed} of {len(self.people)} not entered")
        return words

    @property
    def deadline(self) -> datetime | None:
        """Austria allows 24 hours, and Germany the day of arrival. None until they are here."""
        if self.stay.status not in (Stay.Status.IN_HOUSE, Stay.Status.STAYED) or not self.has_come:
            return None
        arrived = self.stay.checked_in_at
        if not arrived or self.arrival != self.stay.arrival:
            # Nobody noted the hour, so it is taken to be an early one.
            arrived = datetime.combine(self.arrival - calendar_shift(), time(12), self.hotel.zone)
        if self.hotel.country == "AT":
            return arrived + timedelta(hours=24)
        return datetime.combine(arrived.astimezone(self.hotel.zone).date(), time.max, self.hotel.zone)

    @property
    def is_overdue(self) -> bool:
        deadline = self.deadline
        return not self.is_signed and deadline is not None and deadline < timezone.now()


def open_forms(hotel: Property) -> list[FormDue]:
    """Those of the last days' guests and today's arrivals that are not signed, the most urgent first."""
    if not hotel.has(Duty.REGISTRATION_FORM):
        return []
    today = hotel.business_date
    printed = RegistrationForm.objects.filter(printed__isnull=False).values("stay")
    is_recent = Q(departure__gte=today - timedelta(1), arrival__lte=today)
    is_open = ((is_recent | Q(status=Stay.Status.IN_HOUSE)) & ~_signed_elsewhere()) | Q(pk__in=printed)
    # In one query, PostgreSQL expects thousands of stays, and spends a second compiling the second test.
    recent = list(Stay.objects.filter(is_open, status__in=Stay.SOLD).values_list("pk", flat=True))
    stays = listed_stays().filter(pk__in=recent).exclude(is_plainly_settled(hotel.country))
    stays = stays.order_by("room__position", "id")
    unsigned = [due for due in forms_due(hotel, list(stays)) if due.has_come and not due.is_signed]
    far_off = timezone.now() + timedelta(365)
    return sorted(unsigned, key=lambda due: due.deadline or far_off)


def _signed_elsewhere() -> Q:
    """Stays that came before Resort had these forms, or that another program checked in."""
    starts_on = Coalesce(Subquery(RegistrationSettings.objects.values("starts_on")), date.min)
    is_imported = Q(checked_in_at=None) & ~Q(status=Stay.Status.CONFIRMED)
    is_entered = Q(Exists(Occupant.objects.filter(stay=OuterRef("pk"))))
    return Q(checked_in_at__isnull=False, arrival__lt=starts_on) | (is_imported & ~is_entered)


def forms_due(hotel: Property, stays: Sequence[Stay]) -> list[FormDue]:
    """In two queries."""
    people = defaultdict(list)
    on_their_own = set()
    occupants = Occupant.objects.filter(stay__in=stays).select_related("document")
    for occupant in occupants.annotate(has_own_form=Exists(OwnForm.objects.filter(occupant=OuterRef("pk")))):
        people[occupant.stay_id].append(Person.of(occupant))
        if occupant.has_own_form:
            on_their_own.add(occupant.pk)
    forms = defaultdict(list)
    for form in RegistrationForm.objects.filter(stay__in=stays).defer("printed", "signed", "signature"):
        forms[form.stay_id, form.signer_id if form.is_further else 0].append(form)
    found = []
    for stay in stays:
        for place, party in enumerate(_parties(hotel, stay, people[stay.pk], on_their_own)):
            due = FormDue(hotel, stay, party, is_further=place > 0)
            due.forms = forms[stay.pk, due.key]
            found.append(due)
    return found


def form_due(hotel: Property, stay: Stay, key: int) -> FormDue | None:
    return next((due for due in forms_due(hotel, [stay]) if due.key == key), None)


def signed_at(hotel: Property, stay: Stay) -> dict[int, datetime]:
    """By the ids of the occupants who have signed a form, or stand on one."""
    times: dict[int, datetime] = {}
    for due in forms_due(hotel, [stay]):
        form = due.last_signed
        if form and form.signed_at:
            times |= {person.id: form.signed_at for person in due.people[: form.persons] if person.id}
    return times


def _parties(
    hotel: Property, stay: Stay, entered: list[Person], on_their_own: Collection[int]
) -> list[list[Person]]:
    """A family that arrives together shares a form. Germany registers only foreign nationals."""
    not_entered = [Person()] * (max(stay.guests, 1) - len(entered))
    # Until the desk knows better, they have the first one's citizenship.
    likely = entered[0].citizenship if entered else ""
    parties: dict[date | int, list[Person]] = {}
    for person in [*entered, *not_entered]:
        if hotel.country == "DE" and (person.citizenship or likely) == "DE":
            continue
        shared_by = person.id if person.id and person.id in on_their_own else _arrival_of(person, stay)
        if not person.id and parties:
            shared_by = next(iter(parties))
        parties.setdefault(shared_by, []).append(person)
    return list(parties.values())


def _arrival_of(person: Person, stay: Stay) -> date:
    return Occupant(stay=stay, own_arrival=person.own_arrival).arrival
