"""Deleting something from the set-up: what goes with it, and what keeps it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import Any

from django.db.models import PROTECT, ManyToOneRel, Model, Q, QuerySet

from reservations import catalogue, models
from reservations.pricing.stay_request import StayRequest
from resort_core import audit
from resort_core.dates import span
from resort_core.models import User
from resort_core.questions import Question, ask_first
from resort_core.refusals import Refusal
from resort_core.text import plural

_MOST_NAMED = 10
# Rows of these kinds are counted where others are named.
_COUNTED = (models.Stay, models.Photo)
_UNRESTRICTED = Q(min_stay=0, max_stay=0, closed_to_arrival=False, closed_to_departure=False, stop_sell=False)


class Outcome(Enum):
    DELETED = auto()
    # It is in use, so it only goes off sale.
    RETIRED = auto()
    # It is in use, and is off sale already or is nothing that is sold.
    KEPT = auto()


class Deletion:
    """`offered` are the rooms of the offers that guests can still accept."""

    def __init__(self, item: Model, offered: Sequence[StayRequest]) -> None:
        self.item = item
        self.offered = offered

    @property
    def outcome(self) -> Outcome:
        if not self.uses:
            return Outcome.DELETED
        is_on_sale = hasattr(self.item, "is_active") and self._with_derived.filter(is_active=True).exists()
        return Outcome.RETIRED if is_on_sale else Outcome.KEPT

    @cached_property
    def question(self) -> Question:
        """What to show first."""
        if self.outcome is Outcome.DELETED:
            losses = [f"With it {loss}." for part in self._parts for loss in _losses(part)]
            return Question([*losses, *_effects(self.item)] or ["Nothing else depends on it."])
        sentences = [f"It is used by {use}." for use in self.uses]
        if self.outcome is Outcome.RETIRED:
            names = ", ".join(map(str, self._with_derived.filter(is_active=True)))
            sentences.append(f"Off sale from now: {names}. What is booked or offered stays as it is.")
        return Question(sentences)

    def carry_out(self, *, accepted: str | None, user: User | None) -> Outcome:
        """Under the lock."""
        outcome = self.outcome
        ask_first(self.question.consequences, accepted=accepted)
        if outcome is Outcome.KEPT:
            raise Refusal(f"“{self.item}” is in use, and cannot be deleted.")
        if outcome is Outcome.RETIRED:
            for item in self._with_derived.filter(is_active=True):
                audit.record(item, "Taken off sale", user=user)
            self._with_derived.update(is_active=False)
            catalogue.changed()
        else:
            audit.record(self.item, f"Deleted {self.item}", user=user)
            for part in self._parts:
                part.delete()
            self._itself.delete()
        return outcome

    @cached_property
    def uses(self) -> list[str]:
        """Counted first, because a refused delete loads every row that protects the item."""
        doomed = [self._itself, *self._parts]
        users: dict[type[Model], Q] = {}
        for rows in doomed:
            for model, condition in _protectors(rows):
                users[model] = users.get(model, Q()) | condition
        if stays := _stays_naming(self.item):
            users[models.Stay] = users.get(models.Stay, Q()) | stays
        uses = {}
        for model, condition in users.items():
            rows = model._base_manager.filter(condition)
            if model is models.BlockLine:
                rows = models.Block.objects.filter(pk__in=rows.values("block"))
            for part in doomed:
                rows = rows.exclude(pk__in=part.values("pk")) if part.model is model else rows
            if rows.exists():
                uses[model] = _describe(rows)
        # A stay's nights and room assignments say nothing more than the stay does.
        if models.Stay in uses:
            uses.pop(models.Night, None)
            uses.pop(models.Assignment, None)
        return [*uses.values(), *(["an open offer"] if self._is_offered() else [])]

    @property
    def _itself(self) -> QuerySet[Any]:
        return type(self.item)._base_manager.filter(pk=self.item.pk)

    @property
    def _with_derived(self) -> QuerySet[Any]:
        if isinstance(self.item, models.RatePlan):
            return models.RatePlan.objects.filter(Q(pk=self.item.pk) | Q(parent=self.item))
        return self._itself

    @cached_property
    def _parts(self) -> list[QuerySet[Any]]:
        """What means nothing without the item, in an order in which it can be deleted."""
        item = self.item
        if isinstance(item, models.RatePlan):
            plans = list(self._with_derived)
            return [
                models.RateDay.objects.filter(plan__in=plans),
                models.ChildBand.objects.filter(plan__in=plans),
                models.Promotion.objects.filter(plan__in=plans),
                models.RatePlan.objects.filter(parent=item),
            ]
        if isinstance(item, models.RoomType):
            return [
                models.RateDay.objects.filter(room_type=item),
                models.Closure.objects.filter(room_type=item),
                models.Photo.objects.filter(room_type=item),
                models.Room.objects.filter(room_type=item, is_retired=True),
            ]
        return []

    def _is_offered(self) -> bool:
        item = self.item
        if isinstance(item, models.RatePlan):
            plans = {plan.pk for plan in self._with_derived}
            return any(stay_request.plan_id in plans for stay_request in self.offered)
        if isinstance(item, models.RoomType):
            return any(
                item.pk in (stay_request.room_type_id, stay_request.upgrade_type_id)
                for stay_request in self.offered
            )
        if isinstance(item, models.Board):
            return any(stay_request.board == item.code for stay_request in self.offered)
        if isinstance(item, models.Extra):
            return any(item.pk in stay_request.extra_ids for stay_request in self.offered)
        if isinstance(item, models.Promotion):
            return any(
                stay_request.promotion.casefold() == item.code.casefold() for stay_request in self.offered
            )
        return False


def _protectors(rows: QuerySet[Any]) -> Iterator[tuple[type[Model], Q]]:
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is PROTECT:
            yield relation.related_model, Q(**{f"{relation.field.name}__in": rows.values("pk")})


def _stays_naming(item: Model) -> Q:
    """Stays refer to these without a foreign key."""
    if isinstance(item, models.Board):
        return Q(board=item.code)
    if isinstance(item, models.Promotion):
        return Q(promotion__iexact=item.code)
    if isinstance(item, models.Extra):
        # A stay keeps its own copy of an extra, but its change form offers only those that exist.
        coming = models.Stay.objects.filter(status__in=models.Stay.HOLDING, extras__isnull=False)
        return Q(pk__in=[stay.pk for stay in coming if item.pk in StayRequest.of(stay).extra_ids])
    return Q()


def _describe(rows: QuerySet[Any]) -> str:
    noun = str(rows.model._meta.verbose_name)
    count = rows.count()
    if rows.model in _COUNTED or count > _MOST_NAMED:
        return plural(count, noun)
    return f"the {noun if count == 1 else noun + 's'} {', '.join(map(str, rows))}"


def _losses(rows: QuerySet[Any]) -> Iterator[str]:
    if rows.model is models.RateDay:
        if prices := rows.exclude(price=None).count():
            yield f"{'goes' if prices == 1 else 'go'} {plural(prices, 'price')} of the rate calendar"
        if rows.exclude(_UNRESTRICTED).exists():
            yield "go its restrictions"
    elif count := rows.count():
        yield f"{'goes' if count == 1 else 'go'} {_describe(rows)}"


def _effects(item: Model) -> Iterator[str]:
    """What is sold or charged differently without the item."""
    if isinstance(item, models.Closure):
        nights = plural((item.last_night - item.first_night).days + 1, "night")
        yield (
            f"{item.room_type or 'The hotel'} counts as open for {nights}, "
            f"{span(item.first_night, item.last_night)}: for sale, and in the occupancy figures."
        )
    elif isinstance(item, models.ChildBand):
        yield "In new bookings these children pay by another band that covers them, or else in full."
    elif isinstance(item, models.RatePlan):
        others = models.RatePlan.objects.exclude(pk=item.pk).exclude(parent=item)
        if not others.filter(is_active=True).exists():
            yield "No other plan is on sale, so nothing can be booked at a calendar price."
