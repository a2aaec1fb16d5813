"""Which transfers are one guest's own, for their export and their erasure."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from billing.bank.payer_names import words_of
from billing.models import Folio, Payment
from billing.models.bank import BankMatch, BankTransfer


def transfers_of(folios: Sequence[Folio], names: Iterable[str]) -> QuerySet[BankTransfer]:
    """Those whose money has reached the guest's folios, those in the guest's name, and their reversals."""
    moved_here = Payment.objects.filter(folio__in=folios).values("origin")
    matches = BankMatch.objects.filter(Q(payment__folio__in=folios) | Q(payment__in=moved_here))
    ids = set(matches.values_list("transfer", flat=True))
    # A name of one word may be anybody's.
    full_names = [words for name in names if len(words := set(words_of(name))) > 1]
    by_name = set()
    for pk, payer, text in BankTransfer.objects.values_list("pk", "payer", "text").iterator():
        sender = set(words_of(payer or text))
        if any(words <= sender for words in full_names):
            by_name.add(pk)
    # What was paid on a namesake's bill is the namesake's.
    elsewhere = BankMatch.objects.filter(transfer__in=by_name - ids).select_related("payment__folio")
    by_name -= {
        match.transfer_id
        for match in elsewhere
        if set(words_of(match.payment.folio.payer_name)) in full_names
    }
    ids |= by_name
    return BankTransfer.objects.filter(Q(pk__in=ids) | Q(earlier__in=ids, amount__lt=0)).order_by("pk")
