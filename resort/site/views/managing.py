"""Step three, and the guest's own page from then on."""

from contextlib import suppress
from io import BytesIO

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from billing.invoices.document import Document
from billing.invoices.pdf import file_name, render_pdf
from online import limits
from online.letters.calendar_file import calendar_file
from online.models import CardPayment
from online.searching import Search, Shop
from online.summary import Summary
from reservations.selling.booking import PriceChanged
from resort.core.errors import Refusal
from resort.core.forms import shown_amount
from resort.site.forms.guest import RegistrationForm
from resort.site.forms.search import DatesForm, query_of
from resort.site.pages import GuestRequest, address, booking_or_404, guest_page, say, show
from resort.site.views.searching import too_short
from resort.workflows import checkout, self_service


def confirmed_or_404(request: GuestRequest, token: str) -> Summary:
    booking = booking_or_404(request, token)
    if not booking.confirmed_at:
        raise Http404
    return Summary(booking, request.house)


@guest_page(needs_open=False)
def booking_page(request: GuestRequest, token: str) -> HttpResponse:
    summary = Summary(booking_or_404(request, token), request.house)
    booking = summary.booking
    if not booking.confirmed_at:
        return _unconfirmed(request, summary)
    done = {
        "paid": _("Thank you. We have received your payment."),
        "changed": _("Your dates are changed."),
        "cancelled": _("Your cancellation is recorded."),
        "registered": _("Thank you. Your details are saved."),
        "waiting": _("Your payment has not been confirmed yet. We will write to you when it is."),
    }
    problems = {
        "amount": _("The amount has changed. Please check it, and try again."),
        "cards": _("Card payments cannot be started just now. Nothing was charged. Please try again."),
    }
    context = {
        "step": 3 if request.GET.get("done") == "booked" else 0,
        "booking": booking,
        "summary": summary,
        "done": done.get(request.GET.get("done", "")),
        "problem": problems.get(request.GET.get("problem", "")),
        "payable": self_service.payable(summary),
        "can_change": request.setup.is_open and self_service.changeable(summary),
        "can_cancel": self_service.cancellable(summary),
    }
    return show(request, "booking", context)


def _unconfirmed(request: GuestRequest, summary: Summary) -> HttpResponse:
    booking = summary.booking
    if booking.card_payments.filter(state=CardPayment.State.PAID).exists():
        rooms = address("site_rooms", query=query_of(Search.of([room.stay for room in summary.rooms])))
        text = _(
            "Your payment reached us when we were no longer holding the room. We are refunding the "
            "whole amount to your card."
        )
        return say(request, _("We are sorry"), text, link=rooms, label=_("See what is free"))
    if checkout.is_being_paid(booking) or (
        request.GET.get("done") == "waiting"
        and booking.card_payments.filter(state=CardPayment.State.OPEN).exists()
    ):
        text = _("Your payment has not been confirmed yet. We will write to you when it is.")
        return say(
            request, _("One moment, please"), text, link=request.get_full_path(), label=_("Check again")
        )
    return redirect(address("site_checkout", booking.token))


@guest_page()
def dates_page(request: GuestRequest, token: str) -> HttpResponse:
    summary = confirmed_or_404(request, token)
    if not (stays := self_service.changeable(summary)):
        return _not_online(request, token)
    data = request.POST or (request.GET if "arrival" in request.GET else None)
    form = DatesForm(data, house=request.house, site=request.setup, initial=vars(stays[0]))
    moved, problem = None, ""
    if form.is_valid():
        try:
            if request.method == "POST":
                with suppress(PriceChanged):
                    total = shown_amount(request.POST.get("expected_total"))
                    self_service.change_dates(
                        booking=summary.booking, expected_total=total, **form.cleaned_data
                    )
                    return redirect(address("site_booking", token, query={"done": "changed"}))
                problem = _(
                    "The price is not the one that you saw. Please check the total, and confirm again."
                )
            moved = self_service.preview_dates(booking=summary.booking, **form.cleaned_data)
        except (limits.TooMany, self_service.NotOnline):
            return _not_online(request, token)
        except Refusal:
            problem = _("We cannot offer your room for those dates. Your booking stays as it is.")
            search = Search(parties=(), **form.cleaned_data)
            problem += f" {too_short(Shop(request.house, search.arrival, search.departure), search)}"
    context = {
        "booking": summary.booking,
        "form": form,
        "before": summary,
        "summary": moved,
        "problem": problem,
    }
    return show(request, "dates", context)


@guest_page(needs_open=False)
def cancel_page(request: GuestRequest, token: str) -> HttpResponse:
    summary, problem = confirmed_or_404(request, token), ""
    fees = self_service.cancellable(summary)
    if not fees:
        return _not_online(request, token) if summary.expected else redirect(address("site_booking", token))
    if request.method == "POST":
        shown = {
            stay.pk: shown_amount(request.POST[f"room{stay.pk}"])
            for stay in fees
            if f"room{stay.pk}" in request.POST
        }
        try:
            self_service.cancel_rooms(booking=summary.booking, expected_fees=shown)
        except PriceChanged:
            problem = _("The fee has changed. Nothing is cancelled yet. Please check it, and confirm again.")
        except Refusal:
            problem = _("Tick the rooms that you want to cancel.")
        else:
            return redirect(address("site_booking", token, query={"done": "cancelled"}))
    rooms = [(room, fees[room.stay]) for room in summary.rooms if room.stay in fees]
    return show(
        request,
        "cancel",
        {"booking": summary.booking, "summary": summary, "rooms": rooms, "problem": problem},
    )


@guest_page(needs_open=False)
def registration_page(request: GuestRequest, token: str) -> HttpResponse:
    summary = confirmed_or_404(request, token)
    booking = summary.booking
    if not summary.expected:
        return _not_online(request, token)
    stored = booking.registration or {
        "country": booking.country,
        "phone": booking.phone,
        "people": [{"name": booking.name}],
    }
    form = RegistrationForm(
        request.POST or None,
        stays=[room.stay for room in summary.kept],
        today=request.house.business_date,
        stored=stored,
    )
    if form.is_valid():
        try:
            self_service.register(booking=booking, registration=form.registration())
        except Refusal:
            return _not_online(request, token)
        return redirect(address("site_booking", token, query={"done": "registered"}))
    return show(request, "registration", {"booking": booking, "form": form})


@guest_page(needs_open=False)
def calendar_download(request: GuestRequest, token: str) -> FileResponse:
    return FileResponse(
        BytesIO(calendar_file(confirmed_or_404(request, token))), as_attachment=True, filename="booking.ics"
    )


@guest_page(needs_open=False)
def invoice_download(request: GuestRequest, token: str, pk: int) -> FileResponse:
    for invoice in confirmed_or_404(request, token).invoices:
        if invoice.pk == pk:
            document = Document(**invoice.content)
            return FileResponse(
                BytesIO(render_pdf(document)), as_attachment=True, filename=file_name(document)
            )
    raise Http404


def _not_online(request: GuestRequest, token: str) -> HttpResponse:
    text = _("Please get in touch with us directly.")
    return say(
        request,
        _("This cannot be done online"),
        text,
        409,
        link=address("site_booking", token),
        label=_("Back to your booking"),
    )
