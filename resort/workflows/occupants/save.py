"""Saving who is in a room, for the desk, the guests' own form and the API."""

from collections.abc import Sequence

from billing.city_tax_recount import recount_city_tax
from billing.ledger import open_ledger
from compliance.registration_forms.removed_people import take_off_forms
from reservations.city_tax_exemptions import exemption_choices
from reservations.models import Stay
from reservations.occupants.checks import check_people
from reservations.occupants.person import Person, people_of
from reservations.occupants.rows import refuse_if_occupants_changed, with_plain_dates, write_occupants
from reservations.reservation_edits import editing, log
from resort.workflows.occupants.region import region_of
from resort.workflows.occupants.registered_people import spare_the_recorded
from resort_core.business_date import calendar_date
from resort_core.consequence_warnings import ask_first
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def save_occupants(
    *,
    stay: Stay,
    people: Sequence[Person],
    user: User | None,
    seen: int | None = None,
    accepted: str | None = "",
) -> list[Person]:
    """`people` is the whole party in its order: a stored person who is not in it is removed.

    Returns them with their ids. It raises a `Question` until `accepted` is that question's token.
    """
    with open_ledger(user) as ledger, editing(stay, None) as hotel:
        refuse_if_occupants_changed(stay, seen)
        if stay.is_online_hold:
            raise Refusal("occupants_of_hold", "This room is only held. Its booking is not finished.")
        stored = people_of(stay)
        people = [with_plain_dates(person, stay) for person in people]
        check_people(people, stored, stay, calendar_date(hotel))
        _check_exemptions(people, stored, stay, hotel)
        people, consequences = spare_the_recorded(hotel, stay, people, stored)
        if removed := {each.id for each in stored if each.id} - {each.id for each in people}:
            take_off_forms(hotel, stay, removed)
        if saved := write_occupants(hotel, stay, people, region_of):
            log(stay.reservation, saved, user=user)
            if any(map(_bears_on_city_tax, (*stored, *people))):
                consequences += recount_city_tax(ledger, stay)
        ask_first(consequences, accepted=accepted)
        return people_of(stay)


def _check_exemptions(
    people: Sequence[Person], stored: Sequence[Person], stay: Stay, hotel: Property
) -> None:
    had = {person.id: person.exemption_id for person in stored}
    for place, person in enumerate(people):
        is_new = person.exemption_id not in (None, had.get(person.id))
        if is_new and person.exemption_id not in dict(exemption_choices(hotel, stay)):
            refusal = Refusal("exemption_not_on_offer", "This reason cannot be chosen.", field="exemption_id")
            refusal.part = place
            raise refusal


def _bears_on_city_tax(person: Person) -> bool:
    """A date of birth alone does not: other ages are priced by `apply_ages`."""
    return bool(person.exemption_id or person.own_arrival or person.own_departure)
