"""To Stripe and back."""

from contextlib import suppress
from uuid import UUID

import stripe
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from online.cards.client import stripe_client
from online.cards.sessions import AmountRefused, CardsDown, stripe_page
from online.models import CardPayment
from online.payment_options import takes_cards
from reservations.models import Stay
from reservations.sales.new_reservation import PriceChanged
from resort.site.pages import GuestRequest, booking_or_404, guest_page
from resort.site.result_messages import back_to_booking
from resort.site.views.my_booking import confirmed_or_404
from resort.workflows import card_payments, online_balance_payment
from resort_core.forms.fields import shown_amount
from resort_core.web.page_access import public


@guest_page(needs_open=False)
@require_POST
def pay(request: GuestRequest, token: str) -> HttpResponse:
    booking = confirmed_or_404(request, token).booking
    try:
        card = online_balance_payment.start_paying(
            booking=booking, amount=shown_amount(request.POST.get("amount"))
        )
        return redirect(stripe_page(card, request.hotel))
    except PriceChanged:
        return back_to_booking(booking, "problem", "amount")
    except AmountRefused:
        return back_to_booking(booking, "problem", "refused")
    except CardsDown:
        return back_to_booking(booking, "problem", "cards")


@guest_page(needs_open=False)
def return_page(request: GuestRequest, token: str, key: UUID) -> HttpResponse:
    booking = booking_or_404(request, token)
    card = get_object_or_404(booking.card_payments, key=key)
    with suppress(stripe.StripeError):
        card_payments.settle(card)
    card.refresh_from_db()
    if card.state == CardPayment.State.UNPAID:
        return back_to_booking(booking, "problem", "unpaid")
    if card.state != CardPayment.State.PAID:
        return back_to_booking(booking, "done", "waiting")
    if Stay.objects.filter(pk__in=card.confirms, status=Stay.Status.EXPIRED).exists():
        return back_to_booking(booking, "problem", "too_late")
    return back_to_booking(booking, "done", "booked" if card.confirms else "paid")


@public
@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    if not takes_cards():
        raise Http404
    try:
        event = stripe_client().construct_event(
            request.body, request.headers.get("Stripe-Signature", ""), settings.STRIPE_WEBHOOK_SECRET
        )
    except (ValueError, stripe.SignatureVerificationError):
        return HttpResponse("This is no event with a valid signature.", status=400, content_type="text/plain")
    try:
        card_payments.handle_event(event)
    except stripe.StripeError:
        return HttpResponse(status=503)
    return HttpResponse(status=204)
