"""A new reservation, a walk-in, or a block's pickup: one page, with its price beside it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from inquiries.actions import note_booking
from reservations.forms.booking import BookingForm
from reservations.forms.reservation import SaleForm
from reservations.forms.stay import StayRequestForm
from reservations.guest_contact import Contact, ContactDiffers, Difference, differences, settle_contact
from reservations.models import Block, Reservation
from reservations.room_assignment.assign import DirtyRoom
from reservations.room_assignment.room_moves import OthersMove, RoomMove, only_accepted_moves
from reservations.sales import new_reservation as booking
from resort.desk.form_defaults import as_posted, first_guest, first_room, with_rooms_changed
from resort.desk.price_panel import panel_for, panel_or_obstacle
from resort_core.access import StaffRequest, needs
from resort_core.forms.base import show_refusal
from resort_core.idempotency import SentBefore, once
from resort_core.refusals import Refusal
from resort_core.request_values import id_in
from resort_core.roles import Right

RoomsFormSet = forms.formset_factory(
    StayRequestForm,
    extra=0,
    min_num=1,
    max_num=booking.MAX_ROOMS,
    absolute_max=booking.MAX_ROOMS + 1,
    validate_max=True,
)


class BookingPage:
    def __init__(self, request: StaffRequest, *, walk_in: bool) -> None:
        self.request = request
        self.walk_in = walk_in
        hotel = request.hotel
        self.block = get_object_or_404(Block, pk=id_in(request, "block")) if id_in(request, "block") else None
        data = with_rooms_changed(request.POST) if request.method == "POST" else None
        initial = None if data else [first_room(request, self.block, walk_in=walk_in)]
        # A room must not count as left blank because it still has its defaults.
        options = {"hotel": hotel, "empty_permitted": False}
        self.rooms = RoomsFormSet(data, initial=initial, prefix="rooms", form_kwargs=options)
        self.form = BookingForm(
            data, hotel=hotel, initial=None if data else first_guest(request, self.block, walk_in=walk_in)
        )
        self.sale = SaleForm(data)
        # What the clerk is asked before anything is booked.
        self.is_dirty = False
        self.differences: list[Difference] = []
        self.moves: Sequence[RoomMove] = ()
        self.booked_before: Reservation | None = None

    def submit(self) -> HttpResponse | None:
        if not (self.form.is_valid() & self.rooms.is_valid() & self.sale.is_valid()):
            return None
        # A question that was answered stays on the page while another is asked.
        self.is_dirty = self.form.cleaned_data["accept_dirty"]
        self.differences = differences(self.form.chosen_guest(), self.form.contact())
        made_by_form = Reservation.objects.filter(form_key=self.form.cleaned_data["form_key"])
        try:
            booked = once(self.form, self._book, field="form_key")
        except SentBefore:
            self.booked_before = made_by_form.get()
        except OthersMove as asked:
            self.moves = asked.moves
        except ContactDiffers:
            pass  # The page shows `differences`.
        except Refusal as refusal:
            self.is_dirty |= isinstance(refusal, DirtyRoom)
            self._show(refusal)
        else:
            return self._show_booked(*booked) if booked else self._show_repeat(made_by_form.get())
        return None

    def _book(self) -> tuple[Reservation, Contact]:
        data = self.form.cleaned_data
        user = self.request.user
        contact = settle_contact(
            guest=self.form.chosen_guest(),
            typed=self.form.contact(),
            choice=data["contact_choice"],
            user=user,
        )
        reservation = self._reservation()
        reservation.notes = "\n".join(filter(None, [reservation.notes, contact.note]))
        with only_accepted_moves(self.request.POST.get("accepted_moves", "")):
            booked = booking.book(
                reservation=reservation,
                guest=contact.guest,
                stay_requests=[room.stay_request() for room in self.rooms],
                user=user,
                option_until=None if self.walk_in else data["option_until"],
                check_in=self.walk_in,
                accept_dirty=data["accept_dirty"],
                override=self.sale.cleaned_data["override"],
                expected_total=self.sale.cleaned_data["expected_total"],
            )
        if inquiry_id := id_in(self.request, "inquiry"):
            read_up_to = id_in(self.request, "read")
            note_booking(inquiry_id=inquiry_id, reservation=booked, user=user, read_up_to=read_up_to)
        return booked, contact

    def _show_booked(self, reservation: Reservation, contact: Contact) -> HttpResponse:
        is_option = self.form.cleaned_data["option_until"]
        done = "is checked in" if self.walk_in else "has an option" if is_option else "is booked"
        saved = f" Saved in the profile: {', '.join(contact.saved)}." if contact.saved else ""
        messages.success(self.request, f"{contact.guest} {done}, as {reservation.reference}.{saved}")
        return redirect("reservation", reservation.pk)

    def _show_repeat(self, reservation: Reservation) -> HttpResponse:
        told = f"This form has made the reservation {reservation.reference} already. Nothing new was booked."
        messages.info(self.request, told)
        return redirect("reservation", reservation.pk)

    def price(self) -> dict[str, Any]:
        """For the panel beside the form, from as much as has been filled in."""
        hotel = self.request.hotel
        user = self.request.user
        # A fresh copy, because a refusal has marked the page's own as invalid.
        data = self.rooms.data if self.rooms.is_bound else as_posted(self.rooms.management_form, *self.rooms)
        rooms = list(RoomsFormSet(data, prefix="rooms", form_kwargs=self.rooms.form_kwargs))
        return panel_or_obstacle(
            rooms,
            lambda: panel_for(
                booking.propose(hotel, self._reservation(), [r.stay_request() for r in rooms], user), hotel
            ),
        )

    def _reservation(self) -> Reservation:
        reservation = Reservation(block=self.block)
        if self.form.is_bound and self.form.is_valid():
            vars(reservation).update(self.form.details(), form_key=self.form.cleaned_data["form_key"])
        else:
            chosen = {name: str(self.form[name].value() or "") for name in ("company", "agent")}
            vars(reservation).update({f"{name}_id": int(pk) for name, pk in chosen.items() if pk.isdecimal()})
        return reservation

    def _show(self, refusal: Refusal) -> None:
        is_about_room = refusal.part is not None and refusal.field not in self.form.fields
        show_refusal(self.rooms[refusal.part or 0] if is_about_room else self.form, refusal)


@needs(Right.CHANGE_RESERVATIONS)
def new_reservation(request: StaffRequest, walk_in: bool = False) -> HttpResponse:
    page = BookingPage(request, walk_in=walk_in)
    is_sent = (
        request.method == "POST" and not request.htmx and not {"add_room", "remove_room"} & set(request.POST)
    )
    if is_sent and (response := page.submit()):
        return response
    for room in page.rooms:
        room.offer_rooms()
    context = {
        "page": page,
        "rooms": page.rooms,
        "sale": page.sale,
        "price": page.price() | {"moves": page.moves},
    }
    if request.method == "POST" and not is_sent:
        # Nothing was sent yet, so nothing is missing yet.
        page.form.errors.clear()
    return render(request, "desk/booking/refresh.html" if request.htmx else "desk/booking/new.html", context)
