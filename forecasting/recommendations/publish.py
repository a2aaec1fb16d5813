"""Replacing the list with a run's proposals, and keeping of earlier lists only what the record needs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal

from forecasting.methods.prices.proposals import MinStayProposal, PriceProposal, Proposal, Response
from forecasting.models import Decision, LockedNight, Recommendation, RecommendationRun
from reservations.catalogue import catalogue_of
from reservations.lock import locked_hotel
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.money import round_money

State = Recommendation.State
# For how long nothing in the same direction is recommended, once a person has turned it down.
QUIET = timedelta(days=7)
# For how long after its night a recommendation stays on the record.
KEPT = timedelta(days=3 * 366)

_Key = tuple[date, int, str]


def publish(
    *,
    today: date,
    plan_id: int | None,
    type_ids: Sequence[int],
    proposals: Iterable[Proposal],
    response: Response,
) -> RecommendationRun:
    """A proposal's room type is its place in `type_ids`."""
    with locked_hotel() as hotel:
        run = RecommendationRun.objects.create(
            business_date=today,
            plan_id=plan_id,
            loss_percent=response.loss_percent,
            is_learnt=response.is_learnt,
            changes=response.changes,
        )
        new = [_recommendation(run, each, type_ids[each.room_type], hotel.currency) for each in proposals]
        # A room type may have been deleted while the recommender worked.
        new = [each for each in new if each.room_type_id in catalogue_of(hotel).types]
        new = _without_those_turned_down(new, today)
        _replace_undecided({_key(each) for each in new}, today)
        Recommendation.objects.bulk_create(new, batch_size=500)
        _forget_old_ones(run)
    return run


def _recommendation(
    run: RecommendationRun, proposal: Proposal, type_id: int, currency: str
) -> Recommendation:
    made = Recommendation(
        run=run,
        night=date.fromordinal(proposal.night),
        room_type_id=type_id,
        gain=round_money(Decimal(float(proposal.gain)), currency),
        reason=proposal.reason.value,
        free=int(proposal.free),
        demand=float(proposal.demand),
    )
    if isinstance(proposal, PriceProposal):
        made.price_now = round_money(proposal.price_now, currency)
        made.price = round_money(proposal.price, currency)
    else:
        assert isinstance(proposal, MinStayProposal)
        made.kind = Recommendation.Kind.MIN_STAY
        made.min_stay_now = int(proposal.min_stay_now)
        made.min_stay = int(proposal.min_stay)
    return made


def _key(each: Recommendation) -> _Key:
    return (each.night, each.room_type_id, each.kind)


def _without_those_turned_down(new: list[Recommendation], today: date) -> list[Recommendation]:
    turned_down = defaultdict(list)
    for each in Recommendation.objects.filter(state__in=(State.DISMISSED, State.UNDONE), night__gte=today):
        turned_down[_key(each)].append(each)
    return [each for each in new if not any(_repeats(each, old, today) for old in turned_down[_key(each)])]


def _repeats(new: Recommendation, old: Recommendation, today: date) -> bool:
    if (new.before, new.proposed) == (old.before, old.proposed):
        return True
    is_recent = old.turned_down_on is not None and today - old.turned_down_on < QUIET
    return is_recent and (new.proposed > new.before) == (old.proposed > old.before)


def _replace_undecided(keys: set[_Key], today: date) -> None:
    """Of the recommendations for a cell that nobody decided on, only the last stays."""
    undecided = Recommendation.objects.filter(state__in=(State.OPEN, State.LAPSED), night__gte=today)
    rows = undecided.values_list("night", "room_type", "kind", "id")
    replaced = [pk for night, type_id, kind, pk in rows if (night, type_id, kind) in keys]
    for ids in batches(replaced, IDS_AT_ONCE):
        Recommendation.objects.filter(pk__in=ids).delete()
    Recommendation.objects.filter(state=State.OPEN).update(state=State.LAPSED)


def _forget_old_ones(run: RecommendationRun) -> None:
    Recommendation.objects.filter(night__lt=run.business_date - KEPT).delete()
    Decision.objects.filter(recommendations=None).delete()
    RecommendationRun.objects.filter(recommendations=None).exclude(pk=run.pk).delete()
    LockedNight.objects.filter(night__lt=run.business_date).delete()
