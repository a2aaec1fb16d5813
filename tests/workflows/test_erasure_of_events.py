"""Events are data: erasure changes only their free text, and an export shows them as sentences."""

from datetime import UTC, date, datetime, time
from decimal import Decimal as D

import msgspec
import pytest
from msgspec import inspect

from reservations.models import Guest, RatePlan
from resort.workflows.cancellation import cancel, mark_no_show, reinstate
from resort.workflows.check_in import check_in
from resort.workflows.check_out import check_out
from resort.workflows.privacy import erase_guest
from resort.workflows.privacy.name_and_contact_patterns import ERASED
from resort.workflows.stay_change import add_room, amended_request, change_stay
from resort_core import audit
from resort_core.audit_event_base import AuditEvent, event_in
from resort_core.audit_events import FieldsChanged
from resort_core.models import AuditEntry
from resort_core.money import Money
from resort_core.stored_facts import Verbatim, fact_classes, stored
from tests.support.bills import folio_of, pay, set_terms
from tests.support.desk import pass_time, sell, set_calendar, stay_request
from tests.support.files import day
from tests.workflows.test_erasure import exported

# All but the first are also what events store: fields' names, codes, and kinds.
NAMES = ["Zelda Quix", "Cash Price", "Total Before", "Min Stay", "Card Terminal", "No Show", "Kind Reason"]
REASONS = ["is a regular", "broke a leg", "has the flu", "missed the train", "pays next week"]


def eventful_stay(name, user, clock):
    """Each reason that a clerk can give, half of them with the guest's name. Returns the reservation."""
    regular, leg, flu, train, later = REASONS
    set_terms(fee_percent=50)
    set_calendar(0, 0, min_stay=4)
    stay = sell(stay_request(0, 3), name=name, user=user, override=f"{name} {regular}")
    shorter = amended_request(stay, {"departure": day(1)})
    change_stay(stay=stay, stay_request=shorter, user=user, override=regular, waive=f"{name} {leg}")
    further = add_room(reservation=stay.reservation, stay_request=stay_request(), user=user)
    cancel(stay=further, user=user, reason=flu, waive=f"{name} {flu}")
    mark_no_show(stay=stay, user=user, waive=train)
    reinstate(stay=stay, user=user)
    check_in(stay=stay, user=user)
    pass_time(clock, days=1)
    pay(folio_of(stay), 10, "cash", user=user)
    pay(folio_of(stay), 10, "card", user=user)
    check_out(stay=stay, user=user, override=f"{name} {later}")
    pay(folio_of(stay), 80, "cash", user=user)
    return stay.reservation


@pytest.mark.parametrize("name", NAMES)
def test_erasure_takes_the_reasons_and_leaves_every_event_as_it_was(books, staff, clock, name):
    eventful_stay(name, staff["manager"], clock)
    before = {entry.pk: entry.event for entry in AuditEntry.objects.all()}
    assert sum(bool(event.reason) for event in before.values()) >= 5

    erase_guest(guest=Guest.objects.get(), user=None)

    after = {entry.pk: entry.event for entry in AuditEntry.objects.filter(pk__in=before)}
    assert after == {pk: msgspec.structs.replace(event, reason="") for pk, event in before.items()}
    everything = str(list(AuditEntry.objects.values_list("data")))
    assert not [words for words in (name, *REASONS) if words in everything]


def test_the_name_is_struck_from_another_guests_event(books, staff):
    theirs = sell(stay_request(), name="Bo Example")
    cancel(stay=theirs, user=staff["manager"], reason="Shares with Cash Price instead")
    erase_guest(guest=Guest.objects.create(name="Cash Price", search_name="cash price"), user=None)
    assert audit.trail(theirs.reservation).first().event.reason == "Shares with [erased] instead"


def test_a_name_that_is_a_changed_fields_name_leaves_the_event_readable(books):
    plan = RatePlan.objects.get()
    entry = audit.record(plan, FieldsChanged(["name", "cash_price"]), user=None)
    erase_guest(guest=Guest.objects.create(name="Cash Price", search_name="cash price"), user=None)
    entry.refresh_from_db()
    assert entry.text == "Changed: name, [erased]"


@pytest.mark.parametrize("name", NAMES[:2])
def test_the_export_shows_events_as_sentences(books, staff, clock, name):
    reservation = eventful_stay(name, staff["manager"], clock)
    data = exported(Guest.objects.get())
    assert {tuple(change) for change in data["changes"]} == {("at", "text")}
    texts = [change["text"] for change in data["changes"]]
    assert {entry.text for entry in audit.trail(reservation)} < set(texts)
    assert "Cancelled Fri 13 Jun to Sun 15 Jun 2025. Reason: has the flu" in texts
    assert f"Folio 1: left owing €80.00. Reason: {name} pays next week" in texts
    assert data["mentions"] == []


_EXAMPLES = {
    inspect.StrType: "Zelda Quix",
    inspect.AnyType: "Zelda Quix",
    inspect.IntType: 2,
    inspect.FloatType: 0.5,
    inspect.BoolType: True,
    inspect.DecimalType: D(5),
    inspect.DateType: date(2025, 6, 10),
    inspect.TimeType: time(10),
    inspect.DateTimeType: datetime(2025, 6, 10, tzinfo=UTC),
}


def examples(kind):
    """Values of a msgspec type with the guest's name in every text. Each member of a union occurs."""
    match kind:
        case inspect.StructType(cls=cls) if cls is Money:
            return [Money(D(5), "EUR")]
        case inspect.StructType(cls=cls, fields=fields):
            choices = {field.name: examples(field.type) for field in fields}
            first = {name: values[0] for name, values in choices.items()}
            others = [{name: value} for name, values in choices.items() for value in values[1:]]
            return [cls(**first | other) for other in [{}, *others]]
        case inspect.UnionType(types=types):
            return [value for member in types if member != inspect.NoneType() for value in examples(member)]
        case inspect.ListType(item_type=item) | inspect.VarTupleType(item_type=item):
            return [examples(item)]
        case inspect.CustomType():
            return [Verbatim("Zelda Quix")]
        case inspect.EnumType(cls=cls):
            return [next(iter(cls))]
        case inspect.LiteralType(values=values):
            return [values[0]]
    return [_EXAMPLES[type(kind)]]


def test_every_kind_of_event_can_lose_all_its_texts_and_still_be_read(hotel):
    field = AuditEntry._meta.get_field("data")
    kinds = [kind for kind in fact_classes(AuditEvent) if not kind.__module__.startswith("tests.")]
    shown = [kind for kind in kinds if not kind.__subclasses__()]
    assert len(shown) > 30
    for kind in shown:
        for event in examples(inspect.type_info(kind)):
            struck = field.with_texts_changed(stored(event), lambda text: ERASED)
            assert "Zelda" not in str(struck) + str(event_in(struck)), kind
