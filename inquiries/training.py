"""Between the database and the classifiers. Only workers import this."""

from functools import lru_cache

import pandas as pd
from django.db.models import Q, QuerySet
from django.utils import timezone

from inquiries.models import Inquiry, ScoringModel
from inquiries.scoring.features import COLUMNS, requests_frame
from inquiries.scoring.scorer import Scorer, train
from inquiries.valuation import Valuation
from resort.core.bulk import batches, update_rows
from resort.core.models import Property


def retrain() -> ScoringModel:
    scorer = _train(Inquiry.objects.all(), Property.current())
    data = scorer.to_bytes()
    # A model that cannot be read back must not replace one that can.
    Scorer.from_bytes(data)
    model = ScoringModel.objects.create(basis=scorer.basis, data=data)
    ScoringModel.objects.filter(pk__lt=model.pk).delete()
    return model


def score(inquiries: QuerySet[Inquiry]) -> int:
    """Returns how many were scored. Raises OutdatedModel."""
    house = Property.current()
    latest = ScoringModel.objects.order_by("id").values_list("data", flat=True).last()
    scorer = _load(bytes(latest)) if latest else _train(Inquiry.objects.none(), house)
    valuation, chosen = Valuation(house), list(inquiries.defer("message"))
    for part in batches(chosen, 400):
        ids = [inquiry.pk for inquiry in part]
        related = Inquiry.objects.filter(Q(pk__in=ids) | Q(guest_key__in={i.guest_key for i in part} - {""}))
        rows = list(related.values_list("id", *COLUMNS))
        frame = requests_frame((row[1:] for row in rows), house.time_zone)
        chances = dict(zip((row[0] for row in rows), scorer.chances(frame).tolist(), strict=True))
        scores = [(chances[i.pk], valuation.of(i), timezone.now(), i.pk) for i in part]
        update_rows(Inquiry, ["chance", "value", "scored_at"], scores)
    return len(chosen)


def _train(inquiries: QuerySet[Inquiry], house: Property) -> Scorer:
    now = pd.Timestamp(timezone.now().astimezone(house.zone).replace(tzinfo=None))
    return train(requests_frame(inquiries.values_list(*COLUMNS), house.time_zone), now)


@lru_cache(maxsize=1)
def _load(data: bytes) -> Scorer:
    return Scorer.from_bytes(data)
