"""Has Stripe pay out the refunds that are on the folios."""

from datetime import timedelta
from decimal import Decimal

import stripe
from django.db.models import QuerySet
from django.utils import timezone

from billing.ledger import open_ledger
from billing.models import Folio, Method, Payment
from billing.payments import refund
from billing.settling import what_is_left
from online.cards.client import in_stripes_units, stripe_client
from online.cards.sessions import CHECK_EVERY
from online.models import CardPayment, CardRefund, Notice
from online.notices import tell_staff
from reservations.pricing.quote import ZERO
from resort.core.models import Property


def refund_to_cards(folio: Folio, most: Decimal, reason: str) -> Decimal:
    """Of what was paid online, the latest first. Returns how much that was."""
    given = ZERO
    for payment, left in reversed(what_is_left(folio.payments.all()).items()):
        if payment.method == Method.ONLINE and (amount := min(left, most - given)) > 0:
            given -= refund(payment=payment, amount=amount, reason=reason, user=None).amount
    return given


def new_refunds() -> QuerySet[Payment]:
    return Payment.objects.filter(method=Method.ONLINE, amount__lt=0, is_move=False, card_refund=None)


def due_refunds() -> QuerySet[CardRefund]:
    return CardRefund.objects.filter(check_at__lte=timezone.now()).order_by("check_at")


def follow_refund(record: CardRefund) -> None:
    """Raises `stripe.StripeError` if it must be tried again."""
    CardRefund.objects.filter(pk=record.pk).update(check_at=timezone.now() + CHECK_EVERY)
    card, refunds = _card_behind(record.payment), stripe_client().v1.refunds
    # Stripe forgets an idempotency key after a day, so first look whether an earlier attempt got through.
    earlier = refunds.list({"payment_intent": card.intent_id, "limit": 100}).auto_paging_iter()
    found = next(
        (row for row in earlier if row.metadata and row.metadata.to_dict().get("key") == str(record.key)),
        None,
    )
    amount = in_stripes_units(-record.payment.amount, Property.current().currency)
    try:
        found = found or refunds.create(
            {"payment_intent": card.intent_id, "amount": amount, "metadata": {"key": str(record.key)}},
            {"idempotency_key": str(record.key)},
        )
    except (stripe.InvalidRequestError, stripe.CardError) as error:
        _undo(record, card, error.user_message or "")
        return
    if found.status in ("failed", "canceled"):
        _undo(record, card, f"It is {found.status}.")
    else:
        is_done = found.status == "succeeded"
        CardRefund.objects.filter(pk=record.pk).exclude(state=CardRefund.State.FAILED).update(
            refund_id=found.id,
            state=CardRefund.State.DONE if is_done else CardRefund.State.PENDING,
            check_at=None if is_done else timezone.now() + timedelta(hours=1),
        )


def _card_behind(payment: Payment) -> CardPayment:
    while payment.source:
        payment = payment.source
    return CardPayment.objects.get(payment=payment)


def _undo(record: CardRefund, card: CardPayment, cause: str) -> None:
    """The money is still the property's, so it goes back on the folio."""
    with open_ledger(None) as ledger:
        unfailed = CardRefund.objects.filter(pk=record.pk).exclude(state=CardRefund.State.FAILED)
        if unfailed.update(state=CardRefund.State.FAILED, check_at=None):
            folio, amount = record.payment.folio, -record.payment.amount
            back = Payment(
                folio=folio, method=Method.ONLINE, amount=amount, source=record.payment, note="Refund failed"
            )
            ledger.receive([back])
            text = f"Stripe did not refund {ledger.money(amount)}, so it is back on the bill. {cause}"
            ledger.log(folio, text)
            tell_staff(card.booking.reservation, Notice.Kind.PROBLEM, text)
