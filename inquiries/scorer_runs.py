"""Between the database and the classifiers. Only workers import this."""

from contextlib import suppress
from functools import lru_cache

import pandas as pd
from django.db.models import Q, QuerySet
from django.utils import timezone

from inquiries.hotel_fullness import fullness_when_asked
from inquiries.models import Inquiry, ModelReport, ScoringModel
from inquiries.request_value import RequestValuer
from inquiries.returning_guests import earlier_stay_counts
from inquiries.score_reasons import HasTrait, Trait, main_reasons
from inquiries.scoring.assumed_rate import PRIOR
from inquiries.scoring.classifiers import Recipe
from inquiries.scoring.comparison import Comparison
from inquiries.scoring.conversion_by_feature import booking_rates
from inquiries.scoring.features import COLUMNS, features, requests_frame
from inquiries.scoring.scorer import OutdatedModel, Scorer, judge, train
from resort_core.bulk_writes import batches, update_rows
from resort_core.business_date import business_dates
from resort_core.models import Property
from resort_core.phrases import Phrase
from resort_core.stored_facts import StoredFact, stored
from resort_core.stored_phrases import StoredPhrase
from resort_core.workers.progress import Progress

_IS_REQUEST = Q(kind=Inquiry.Kind.REQUEST)
_SCORE_FIELDS = ("chance", "first_chance", "reasons", "earlier_stays", "value", "scored_at")


def retrain() -> StoredFact:
    """Returns what happened. The old model stays if it ranks recent requests better."""
    requests, now = _history()
    scorer = train(requests, now, chosen_recipe())
    verdict = None
    with suppress(OutdatedModel):
        verdict = judge(scorer, _current(), requests, now)
    if not verdict:
        return _publish(scorer)
    new_auc, old_auc = verdict
    judged = Phrase(
        "AUC on recent requests: {new:.3f}, against {old:.3f} for the old model.", new=new_auc, old=old_auc
    )
    if new_auc < old_auc:
        return StoredPhrase.of(Phrase("The old model stays. {judged}", judged=judged), "old_model_stays")
    return StoredPhrase.of(
        Phrase("{basis} {judged}", basis=_publish(scorer), judged=judged), "model_replaced"
    )


def _publish(scorer: Scorer) -> StoredFact:
    """Returns its basis."""
    data = scorer.to_bytes()
    # A model that cannot be read back must not replace one that can.
    Scorer.from_bytes(data)
    basis = basis_of(scorer)
    model = ScoringModel.objects.create(rests_on=stored(basis), data=data, trained_at=timezone.now())
    ScoringModel.objects.filter(pk__lt=model.pk).delete()
    return basis


def basis_of(scorer: Scorer) -> StoredPhrase:
    match scorer.basis:
        case "too_little_history":
            phrase = Phrase(
                "Too little history to tell requests apart ({settled:,} settled, {booked:,} booked), "
                "so each gets {chance:.0%}: an assumed {assumed:.0%}, moved towards what has been seen.",
                settled=scorer.settled,
                booked=scorer.booked,
                chance=scorer.base_rate,
                assumed=PRIOR,
            )
        case "no_difference":
            phrase = Phrase(
                "Nothing in {settled:,} settled requests tells bookers apart, so each gets {chance:.0%}.",
                settled=scorer.settled,
                chance=scorer.base_rate,
            )
        case "learnt":
            phrase = Phrase(
                "Learnt from {settled:,} settled requests, of which {share:.0%} booked.",
                settled=scorer.settled,
                share=scorer.booked / scorer.settled,
            )
    return StoredPhrase.of(phrase, scorer.basis)


def compare(progress: Progress) -> ModelReport:
    requests, now = _history()
    comparison = Comparison(requests, now)
    recipe = comparison.choose(progress)
    findings = {}
    if comparison.is_possible:
        findings = comparison.report(recipe, progress) | {"rates": booking_rates(requests, now)}
    report = ModelReport.objects.create(made_at=timezone.now(), findings=findings, **recipe._asdict())
    ModelReport.objects.filter(pk__lt=report.pk).delete()
    return report


def chosen_recipe() -> Recipe:
    return Recipe(*ModelReport.objects.order_by("id").values_list("classifier", "ratio").last() or ())


def score(inquiries: QuerySet[Inquiry]) -> int:
    """Returns how many were scored. Raises OutdatedModel."""
    hotel = Property.current()
    scorer = _current()
    chosen = list(inquiries)
    valuation = RequestValuer(hotel)
    date_of = business_dates(hotel)
    for part in batches(chosen, 400):
        ids = pd.Index([inquiry.pk for inquiry in part])
        same_guest = Q(guest_key__in={inquiry.guest_key for inquiry in part} - {""})
        requests = _frame(Inquiry.objects.filter(Q(pk__in=ids.tolist()) | same_guest & _IS_REQUEST), hotel)
        known = features(requests).loc[ids]
        effects = scorer.effects(requests, ids)
        scores = []
        for inquiry, chance in zip(part, scorer.chances_from(known).tolist(), strict=True):
            reasons = main_reasons(
                inquiry, effects.loc[inquiry.pk].to_dict(), known.loc[inquiry.pk].to_dict()
            )
            if inquiry.kind == Inquiry.Kind.BOOKING:
                chance = 1.0
                reasons = [(True, HasTrait(Trait.BOOKED_ON_PORTAL))]
            stays = int(requests.earlier_stays[inquiry.pk])
            now = timezone.now()
            first_chance = chance if date_of(inquiry.received_at) == date_of(now) else inquiry.first_chance
            scores.append(
                (chance, first_chance, stored(reasons), stays, valuation.of(inquiry), now, inquiry.pk)
            )
        update_rows(Inquiry, _SCORE_FIELDS, scores)
    return len(chosen)


def with_earlier_stays_and_fullness(requests: pd.DataFrame, hotel: Property) -> pd.DataFrame:
    if requests.empty:
        return requests
    return requests.assign(
        earlier_stays=earlier_stay_counts(requests, hotel), fullness=fullness_when_asked(requests, hotel)
    )


def _history() -> tuple[pd.DataFrame, pd.Timestamp]:
    """Where the hotel was full, the guest refused nothing."""
    hotel = Property.current()
    requests = _frame(Inquiry.objects.filter(_IS_REQUEST), hotel)
    excused = Inquiry.objects.filter(lost_because__in=[Inquiry.Loss.SOLD_OUT, Inquiry.Loss.NO_REQUEST])
    requests.loc[requests.index.isin(list(excused.values_list("pk", flat=True))), "answered_at"] = pd.NaT
    return requests, pd.Timestamp(timezone.now().astimezone(hotel.zone).replace(tzinfo=None))


def _frame(inquiries: QuerySet[Inquiry], hotel: Property) -> pd.DataFrame:
    rows = list(inquiries.values_list("id", *COLUMNS))
    ids = [row[0] for row in rows]
    requests = requests_frame((row[1:] for row in rows), hotel.time_zone)
    return with_earlier_stays_and_fullness(requests.set_axis(ids), hotel)


def _current() -> Scorer:
    latest = ScoringModel.objects.order_by("id").values_list("id", "trained_at").last()
    return _load(*latest) if latest else train(requests_frame([], "UTC"), pd.Timestamp(0))


@lru_cache(maxsize=1)
def _load(pk: int, trained_at: object) -> Scorer:
    return Scorer.from_bytes(bytes(ScoringModel.objects.get(pk=pk).data))
