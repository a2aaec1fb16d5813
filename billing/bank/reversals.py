"""The bank's reversal of a transfer. Resort takes no money off a bill by itself."""

from datetime import timedelta

from billing.bank.overlaps import Sameness, sameness
from billing.bank.settlement import cancel_out
from billing.models.bank import BankTransfer, TransferState

# A SEPA transfer can be recalled for thirteen months.
_RECALL = timedelta(days=400)


def find_reversed(reversal: BankTransfer) -> None:
    """Under the lock. Notes what it reverses. If that is not booked, neither needs any work."""
    reversed_already = BankTransfer.objects.filter(amount__lt=0, earlier__isnull=False).values("earlier")
    candidates = BankTransfer.objects.exclude(pk__in=reversed_already).filter(
        amount=-reversal.amount,
        currency=reversal.currency,
        value_on__range=(reversal.credited_on - _RECALL, reversal.credited_on + timedelta(days=7)),
    )
    ranked = [(sameness(reversal, each), each) for each in candidates.order_by("-value_on", "-id")[:200]]
    best = max((how_sure for how_sure, _ in ranked), default=Sameness.DIFFERENT)
    if best < Sameness.SAME_SENDER:
        return
    reversal.earlier = next(each for how_sure, each in ranked if how_sure == best)
    reversal.save(update_fields=["earlier"])
    if reversal.earlier.state in (TransferState.WAITING, TransferState.IGNORED):
        cancel_out(reversal.earlier)
