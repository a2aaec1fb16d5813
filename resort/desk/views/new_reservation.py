"""A new reservation, a walk-in, or a block's pickup: one page, with its price beside it."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reservations.forms.booking import BookingForm
from reservations.forms.reservation import SaleForm
from reservations.guest_contact import Contact, ContactDiffers, Difference, differences
from reservations.models import Block, Reservation
from reservations.room_assignment.move_confirmation import OthersMove, RoomMove
from reservations.room_assignment.moves_and_extensions import DirtyRoom
from reservations.sales.new_reservation import propose
from resort.desk.form_defaults import as_posted, first_guest, first_room
from resort.desk.forms.booking_rooms import RoomsFormSet, changes_rooms, with_rooms_changed
from resort.desk.price_panel import panel_for, panel_or_obstacle
from resort.workflows.desk_booking import book_at_desk
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import SentBefore, once, record_id_for
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in


class BookingPage:
    # The booker, once the form is booked.
    contact: Contact

    def __init__(self, request: StaffRequest, *, walk_in: bool) -> None:
        self.request = request
        self.walk_in = walk_in
        hotel = request.hotel
        block_id = id_in(request, "block")
        self.block = get_object_or_404(Block, pk=block_id) if block_id else None
        data = with_rooms_changed(request.POST) if request.method == "POST" else None
        initial_rooms = None if data else [first_room(request, self.block, walk_in=walk_in)]
        initial_guest = None if data else first_guest(request, self.block, walk_in=walk_in)
        # A room must not count as left blank because it still has its defaults.
        options = {"hotel": hotel, "empty_permitted": False}
        self.rooms = RoomsFormSet(data, initial=initial_rooms, prefix="rooms", form_kwargs=options)
        self.form = BookingForm(data, hotel=hotel, initial=initial_guest)
        self.sale = SaleForm(data)
        # What the clerk is asked before anything is booked.
        self.is_dirty = False
        self.differences: list[Difference] = []
        self.moves: Sequence[RoomMove] = ()
        self.booked_before: Reservation | None = None

    def submit(self) -> HttpResponse | None:
        # With &, every form is checked, so that all their errors show at once.
        if not (self.form.is_valid() & self.rooms.is_valid() & self.sale.is_valid()):
            return None
        # A question that was answered stays on the page while another is asked.
        self.is_dirty = self.form.cleaned_data["accept_dirty"]
        self.differences = differences(self.form.chosen_guest(), self.form.contact())
        try:
            booked = once(self.form, self._book)
        except SentBefore:
            self.booked_before = self._made_by_form()
        except OthersMove as asked:
            self.moves = asked.moves
        except ContactDiffers:
            pass  # The page shows `differences`.
        except Refusal as refusal:
            self.is_dirty |= isinstance(refusal, DirtyRoom)
            self._show(refusal)
        else:
            return self._show_booked(booked) if booked else self._show_repeat(self._made_by_form())
        return None

    def _made_by_form(self) -> Reservation:
        reservation_id = record_id_for(self.form.cleaned_data["key"])
        return Reservation.objects.get(pk=reservation_id or 0)

    def _book(self) -> Reservation:
        data = self.form.cleaned_data
        reservation = self._reservation()
        self.contact = book_at_desk(
            reservation=reservation,
            guest=self.form.chosen_guest(),
            typed_contact=self.form.contact(),
            contact_choice=data["contact_choice"],
            stay_requests=[room.stay_request() for room in self.rooms],
            user=self.request.user,
            walk_in=self.walk_in,
            option_until=data["option_until"],
            accept_dirty=data["accept_dirty"],
            accepted_moves=self.request.POST.get("accepted_moves", ""),
            override=self.sale.cleaned_data["override"],
            expected_total=self.sale.cleaned_data["expected_total"],
            inquiry_id=id_in(self.request, "inquiry"),
            read_up_to=id_in(self.request, "read"),
        )
        return reservation

    def _show_booked(self, reservation: Reservation) -> HttpResponse:
        if self.walk_in:
            done = "is checked in"
        elif self.form.cleaned_data["option_until"]:
            done = "has an option"
        else:
            done = "is booked"
        contact = self.contact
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

        def panel() -> dict[str, Any]:
            stay_requests = [room.stay_request() for room in rooms]
            return panel_for(propose(hotel, self._reservation(), stay_requests, user), hotel)

        return panel_or_obstacle(rooms, panel)

    def _reservation(self) -> Reservation:
        reservation = Reservation(block=self.block)
        if self.form.is_bound and self.form.is_valid():
            vars(reservation).update(self.form.details())
        else:
            # These two decide the price, so they count even while the rest is incomplete.
            for name in ("company", "agent"):
                chosen = str(self.form[name].value() or "")
                if chosen.isdecimal():
                    setattr(reservation, f"{name}_id", int(chosen))
        return reservation

    def _show(self, refusal: Refusal) -> None:
        is_about_room = refusal.part is not None and refusal.field not in self.form.fields
        show_refusal(self.rooms[refusal.part or 0] if is_about_room else self.form, refusal)


@needs(Right.CHANGE_RESERVATIONS)
def new_reservation(request: StaffRequest, walk_in: bool = False) -> HttpResponse:
    page = BookingPage(request, walk_in=walk_in)
    is_sent = request.method == "POST" and not request.htmx and not changes_rooms(request.POST)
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
    return render(
        request,
        "desk/booking/price_and_free_rooms.html" if request.htmx else "desk/booking/new.html",
        context,
    )
