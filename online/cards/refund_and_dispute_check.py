"""Looks through the Stripe account for refunds and disputes of which no webhook has told."""

from datetime import datetime, timedelta

import stripe
from django.db.models import Min, QuerySet
from django.utils import timezone

from online.cards import disputes, refunds
from online.cards.client import stripe_client
from online.models import AccountCheck, CardPayment

_EVERY = timedelta(minutes=10)
# Stripe lists by the day of creation. A refund can fail, and a dispute be decided, this long after it.
_REFUNDS_CHANGE_FOR = timedelta(days=45)
_DISPUTES_CHANGE_FOR = timedelta(days=730)


def paid_cards() -> QuerySet[CardPayment]:
    return CardPayment.objects.filter(state=CardPayment.State.PAID)


def is_check_due() -> bool:
    is_recent = AccountCheck.objects.filter(tried_at__gt=timezone.now() - _EVERY).exists()
    return not is_recent and paid_cards().exists()


def check_refunds_and_disputes() -> None:
    """From the last complete check on, so downtime and a restored backup are made up for."""
    began = timezone.now()
    check, _ = AccountCheck.objects.update_or_create(pk=1, defaults={"tried_at": began})
    since: datetime = check.complete_at or paid_cards().aggregate(first=Min("expires_at"))["first"]
    client = stripe_client().v1

    first = int((since - _REFUNDS_CHANGE_FOR).timestamp())
    for refund in client.refunds.list({"created": {"gte": first}, "limit": 100}).auto_paging_iter():
        card = _card_of(refund)
        if card and refunds.is_news(refund):
            refunds.read_refunds(card)

    first = int((since - _DISPUTES_CHANGE_FOR).timestamp())
    for dispute in client.disputes.list({"created": {"gte": first}, "limit": 100}).auto_paging_iter():
        card = _card_of(dispute)
        if card and disputes.is_news(dispute):
            disputes.read_disputes(card)

    AccountCheck.objects.update(complete_at=began)


def _card_of(found: stripe.Refund | stripe.Dispute) -> CardPayment | None:
    """None for what other programs on the same account have charged."""
    return paid_cards().filter(intent_id=str(found.payment_intent)).first()
