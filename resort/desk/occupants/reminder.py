"""What a clerk is told about the occupants at a check-in, which they never hold up, and at its undoing."""

from urllib.parse import urlencode

from django.contrib import messages
from django.urls import reverse
from django.utils.html import format_html

from compliance.police.reported_days import reported_at
from reservations.models import Stay
from reservations.occupants.party import Party
from resort_core.models import Property
from resort_core.web.page_access import StaffRequest


def occupants_address(stay_id: int, back: str) -> str:
    query = f"?{urlencode({'next': back})}" if back else ""
    return reverse("occupants", args=[stay_id]) + query


def remind_of_occupants(request: StaffRequest, stay: Stay, back: str) -> None:
    party = Party(stay, request.hotel)
    if party.former_guest:
        told = f"The occupants were entered while this was {party.former_guest}’s room."
        link = "Check the occupants"
    elif party.is_incomplete:
        told = f"Details are missing for {party.size - party.complete} of {party.size} in the room."
        link = "Enter the occupants"
    elif party.other_ages and back != stay.reservation.get_absolute_url():
        # The reservation's own page says it already.
        told = f"By their dates of birth, the occupants are {party.other_ages}."
        link = "See the price for these ages"
    else:
        return
    address = occupants_address(stay.pk, back)
    messages.warning(request, format_html('{} <a href="{}">{}</a>', told, address, link))


def report_that_stands(stay: Stay, hotel: Property) -> str:
    """Empty if nobody of the room is reported."""
    if not reported_at(stay.occupants.values_list("pk", flat=True)):
        return ""
    return (
        "These guests are reported to the police, and undoing the check-in does not change that. "
        "If their file is not uploaded yet, take them back under Authorities, and make it again."
    )
