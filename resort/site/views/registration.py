"""The form on which guests say who is coming, one room at a time."""

from functools import partial
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from compliance.police.codes import search_towns
from online.asked_details import asked_of, still_needed, unregistered
from online.booking_summary import BookingSummary
from online.models import Booking
from online.typed_details import Place, places_in
from reservations.models import Stay
from reservations.occupants.prefill import guess_name_parts
from reservations.occupants.required_details import registers_guests
from resort.site.forms.fields import countries
from resort.site.forms.registration import ADDRESS, ArrivalForm, PersonForm
from resort.site.pages import GuestRequest, booking_or_404, guest_page, render_page, site_url
from resort.site.result_messages import back_to_booking, outcome_in, outcome_in_words, outcome_query
from resort.site.views.my_booking import confirmed_or_404, not_online
from resort.workflows.online_registration import RegistrationClosed, register
from resort_core.duties import Duty
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import SentBefore, once
from resort_core.refusals import Refusal, Stale
from resort_core.web.request_values import id_in, text_in
from resort_core.web.stale_forms import seen_in


@guest_page(needs_open=False)
def registration_page(request: GuestRequest, token: str) -> HttpResponse:
    summary = confirmed_or_404(request, token)
    booking = summary.booking
    stay = next((each for each in summary.expected if each.pk == id_in(request, "room")), None)
    # What was typed for a room that has since arrived must not go to another one.
    if not summary.expected or (request.POST and "room" in request.GET and not stay):
        return not_online(request, token)
    stay = stay or summary.expected[0]
    people = _person_forms(request, summary, stay)
    initial = {"phone": booking.phone, "arrives_at": booking.arrives_at}
    arrival = ArrivalForm(request.POST or None, initial=initial)
    problem = ""
    if arrival.is_valid() and not any(form.errors for form in people):
        try:
            _save(request, booking, stay, arrival, people)
        except RegistrationClosed:
            return not_online(request, token)
        except (Stale, SentBefore):
            problem = _("Details were saved here in the meantime. Please check this page, and save it again.")
        except Refusal as refusal:
            if refusal.part is None:
                return not_online(request, token)
            show_refusal(people[refusal.part], refusal)
        else:
            return _next_step(summary, stay)
    context = {
        "booking": booking,
        "stay": stay,
        "rooms": [room for room in summary.rooms if room.stay in summary.expected],
        "people": people,
        "arrival": arrival,
        "has_errors": arrival.errors or any(form.errors for form in people),
        "problem": problem,
        "done": "" if request.POST else outcome_in_words(outcome_in(request, booking, "done")),
        "is_required": registers_guests(request.hotel),
        "has_police_file": request.hotel.has(Duty.POLICE_FILE),
        "has_form": request.hotel.has(Duty.REGISTRATION_FORM),
    }
    return render_page(request, "registration", context)


@guest_page(needs_open=False)
def towns(request: GuestRequest, token: str) -> JsonResponse:
    booking_or_404(request, token)
    found = search_towns(text_in(request, "q"), with_ended="current" not in request.GET)
    return JsonResponse({"towns": found})


def _person_forms(request: GuestRequest, summary: BookingSummary, stay: Stay) -> list[PersonForm]:
    hotel = request.hotel
    places = places_in(stay, summary.booking)
    choices = countries()
    people: list[PersonForm] = []
    for position, needed in enumerate(still_needed(hotel, places)):
        form = PersonForm(
            request.POST,
            place=places[position],
            asked=asked_of(hotel, places, position),
            needed=needed,
            countries=choices,
            first=people[0] if people else None,
            suggested={} if people else _suggested(summary, stay, places[0]),
        )
        if hotel.has(Duty.POLICE_FILE, Duty.ROSS1000):
            form.suggest_towns(site_url("site_towns", summary.booking.token))
        people.append(form)
    return people


def _suggested(summary: BookingSummary, stay: Stay, place: Place) -> dict[str, Any]:
    """For a room's first person: the booker, or in a further room the address of the first."""
    booking = summary.booking
    first_room = summary.kept[0].stay
    if place.person.id or stay.guest:
        return {}
    if stay != first_room:
        typed = places_in(first_room, booking)[0].typed_values()
        return {detail: typed[detail] for detail in ADDRESS if detail in typed}
    given_names, surname = guess_name_parts(booking.name)
    return {"given_names": given_names, "surname": surname, "country": booking.country}


def _save(
    request: GuestRequest, booking: Booking, stay: Stay, arrival: ArrivalForm, people: list[PersonForm]
) -> None:
    action = partial(
        register,
        booking=booking,
        stay=stay,
        answers={form.place.key: form.answer() for form in people},
        phone=arrival.cleaned_data["phone"],
        arrives_at=arrival.cleaned_data["arrives_at"],
        seen=seen_in(request),
    )
    once(arrival, action)


def _next_step(summary: BookingSummary, saved: Stay) -> HttpResponse:
    """On to the next room that lacks something, or else back to what this one lacks."""
    booking = summary.booking
    lacking = unregistered(summary.hotel, booking, summary.expected)
    if not lacking:
        return back_to_booking(booking, "done", "registered")
    stay = next((each for each in lacking if each.pk > saved.pk), lacking[0])
    outcome = "half_registered" if stay == saved else "room_registered"
    query = {"room": stay.pk} | outcome_query(booking, "done", outcome)
    return redirect(site_url("site_registration", booking.token, query=query))
