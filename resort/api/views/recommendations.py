"""Recommended prices and minimum stays: reading them, accepting them, and undoing that."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from forecasting.models import Decision, Recommendation
from forecasting.recommendations import accept, undo
from forecasting.recommendations.obstacles import open_list
from forecasting.recommendations.reasons import reason_of
from forecasting.recommendations.selection import Obstacle, Outcome, Selection
from resort.api import idempotency
from resort.api.endpoints import Records, row_with_id, writes
from resort.api.fields import Day, Id, Listed, Money, Shape
from resort.api.lists import Filters
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right

_State = Recommendation.State
_MOST_IDS = 5000
_OBSTACLES = ", ".join(Obstacle)


class RecommendationSerializer(Shape):
    id = serializers.IntegerField()
    run = serializers.IntegerField(source="run_id", help_text="The list that it is on.")
    made_at = serializers.DateTimeField(source="run.made_at")
    night = Day()
    room_type = serializers.IntegerField(source="room_type_id")
    plan = serializers.IntegerField(source="run.plan_id", allow_null=True, help_text="Whose price it is.")
    kind = serializers.CharField(help_text="price or min_stay. The pair of the other kind is null.")
    price_now = Money(read_only=True, allow_null=True)
    price = Money(read_only=True, allow_null=True)
    min_stay_now = serializers.IntegerField(allow_null=True)
    min_stay = serializers.IntegerField(allow_null=True)
    gain = Money(read_only=True, help_text="An estimate, which rests on loss_percent.")
    loss_percent = serializers.FloatField(
        source="run.loss_percent", help_text="The share of the bookings that a price 10% higher would lose."
    )
    is_learnt = serializers.BooleanField(
        source="run.is_learnt", help_text="If false, loss_percent is only the manager's assumption."
    )
    reason = serializers.SerializerMethodField(help_text="For a person to read.")
    state = serializers.CharField(help_text=", ".join(_State.values))
    obstacle = serializers.SerializerMethodField(
        help_text=f"Why an open one cannot be accepted: {_OBSTACLES}."
    )
    decision = serializers.IntegerField(source="decision_id", allow_null=True)

    def get_reason(self, recommendation: Recommendation) -> str:
        return str(reason_of([recommendation]))

    def get_obstacle(self, recommendation: Recommendation) -> str | None:
        if recommendation.state != _State.OPEN:
            return None
        view = self.context["view"]
        is_over = recommendation.night < view.hotel.business_date
        return Obstacle.OVER if is_over else view.obstacles.get(recommendation.pk)


class RecommendationFilters(Filters):
    # Each run replaces the list as a whole.
    changed_since = None  # type: ignore[assignment]
    state = serializers.ChoiceField(_State.choices, default=_State.OPEN)
    first = Day(source="night__gte", required=False)
    last = Day(source="night__lte", required=False)
    room_type = Listed("types", required=False)


class AcceptanceSerializer(Shape):
    ids = serializers.ListField(child=Id(), min_length=1, max_length=_MOST_IDS, required=False)
    run = Id(source="run_id", required=False, help_text="In place of ids: all that is open on that list.")
    first = Day(required=False, help_text="With run: only from this night on.")
    last = Day(required=False, help_text="With run: only up to and including this night.")

    def validate(self, data: Any) -> Any:
        # An empty request must not change a year's prices.
        is_clear = data.keys() == {"ids"} if "ids" in data else "run_id" in data
        if not is_clear:
            raise serializers.ValidationError("Give either ids, or a run with or without first and last.")
        return data


class UndoingSerializer(Shape):
    decision = Id()


class LeftSerializer(Shape):
    id = serializers.IntegerField()
    obstacle = serializers.CharField(help_text=_OBSTACLES)


class DecisionSerializer(Shape):
    decision = serializers.IntegerField()
    accepted = serializers.ListField(child=serializers.IntegerField(), help_text="Its ids that are in force.")
    undone = serializers.ListField(child=serializers.IntegerField())
    left = LeftSerializer(many=True, help_text="Those that this request asked for and could not change.")


class RecommendationsView(Records):
    """The morning's list, and what became of earlier ones."""

    reading = Right.CHANGE_RATES
    writing = Right.CHANGE_RATES
    queryset = Recommendation.objects.select_related("run")
    serializer_class = RecommendationSerializer
    filters = RecommendationFilters

    @cached_property
    def obstacles(self) -> dict[int, Obstacle]:
        return open_list(self.hotel)[1]

    @writes(AcceptanceSerializer, DecisionSerializer)
    @action(["post"], detail=False)
    def accept(self, request: Request) -> Response:
        """Writes them to the rate calendar, as far as they are still within the bounds."""

        def act() -> Outcome:
            chosen = Selection(**self.read(AcceptanceSerializer, request.data))
            return accept.accept(chosen=chosen, user=self.user)

        return self._decide(act)

    @writes(UndoingSerializer, DecisionSerializer)
    @action(["post"], detail=False)
    def undo(self, request: Request) -> Response:
        """Restores what a decision has changed, unless somebody has changed it again."""

        def act() -> Outcome:
            pk = self.read(UndoingSerializer, request.data)["decision"]
            decision = row_with_id(Decision.objects.filter(is_dismissal=False), "decision", pk)
            return replace(undo.undo(decision_id=pk, user=self.user), decision=decision)

        return self._decide(act)

    def _decide(self, act: Callable[[], Outcome]) -> Response:
        """Answers with the decision as it now stands, also when the request is a repeat."""
        left: dict[int, Obstacle] = {}

        def decision_id() -> int:
            outcome = act()
            left.update(outcome.left)
            if not outcome.done or not outcome.decision:
                why = ", ".join(sorted(set(left.values()))) or "none is open"
                raise Refusal("no_recommendation_changed", "Nothing was changed: {why}.", why=why)
            return outcome.decision.pk

        pk = idempotency.once(self.request, self.user, decision_id)
        ids = Recommendation.objects.filter(decision=pk).order_by("id").values_list("id", flat=True)
        decision = {
            "decision": pk,
            "accepted": ids.filter(state=_State.ACCEPTED),
            "undone": ids.filter(state=_State.UNDONE),
            "left": [{"id": each, "obstacle": obstacle} for each, obstacle in sorted(left.items())],
        }
        return Response({**DecisionSerializer(decision).data, "warnings": []})
