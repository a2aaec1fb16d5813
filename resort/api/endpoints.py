"""What all endpoints share."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, ClassVar, TypeVar

from django.db.models import Model, Q, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, serializers, viewsets
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from reservations.room_assignment.move_confirmation import recorded_moves
from resort.api import idempotency
from resort.api.lists import Filters, Pages
from resort_core.models import Property, User
from resort_core.staff.roles import Right

_View = TypeVar("_View", bound=Callable[..., Any])
_KEY = OpenApiParameter(
    idempotency.HEADER, str, OpenApiParameter.HEADER, description="Makes a repeat harmless."
)


class Endpoint(viewsets.GenericViewSet[Any]):
    # The rights that it takes. Without one, that way is closed.
    reading: ClassVar[Right | None] = None
    writing: ClassVar[Right | None] = None
    # The list in the request whose items a refusal can be about.
    parts = ""
    lookup_value_converter = "int"

    @property
    def hotel(self) -> Property:
        hotel: Property = vars(self.request._request)["hotel"]
        return hotel

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "hotel": getattr(self.request, "hotel", None)}

    def read(self, shape: type[BaseSerializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
        serializer = shape(data=data, context=self.get_serializer_context(), **options)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def query(self, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
        asked = self.request.query_params.copy()
        for name in ("cursor", "limit"):
            asked.pop(name, None)
        return self.read(shape, asked)


# A list in pages, and its single records. A docstring would be published in the schema.
class Records(mixins.ListModelMixin, mixins.RetrieveModelMixin, Endpoint):
    filters: ClassVar[type[Filters]] = Filters
    pagination_class = Pages

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        extend_schema_view(list=extend_schema(parameters=[cls.filters]))(cls)

    def changed_since(self, moment: datetime) -> Q:
        raise NotImplementedError

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.action != "list":
            return queryset
        asked = self.query(self.filters)
        since = asked.pop("changed_since", None)
        return queryset.filter(self.changed_since(since) if since else Q(), **asked)

    def write(
        self, shape: type[BaseSerializer[Any]], action: Callable[[dict[str, Any]], Model], status: int = 200
    ) -> Response:
        """Answers with the record as it now stands, also when the request is a repeat.

        The action adds to `self.warnings` what a page would have asked about first.
        """
        is_partial = self.request.method == "PATCH"
        self.warnings: list[object] = []

        def act() -> int:
            # A repeat is not checked again: what was valid then need not be so now.
            asked = self.read(shape, self.request.data, partial=is_partial)
            return int(action(asked).pk)

        with recorded_moves() as moves:
            pk = idempotency.once(self.request, self.user, act)
        saved = get_object_or_404(self.get_queryset(), pk=pk)
        record = self.get_serializer(saved).data
        warnings = [str(warning) for warning in (*self.warnings, *moves)]
        return Response({**record, "warnings": warnings}, status)


def writes(
    asked: type[BaseSerializer[Any]], answer: type[BaseSerializer[Any]], status: int = 200
) -> Callable[[_View], _View]:
    """Describes in the schema an operation that calls `write`."""
    saved = _with_warnings(answer)  # type: ignore[arg-type]
    return extend_schema(request=asked, responses={status: saved}, parameters=[_KEY])


@cache
def _with_warnings(answer: type[BaseSerializer[Any]]) -> type:
    """For the schema, which takes a component's name from its class."""
    warnings = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="What a page would have asked about first, such as other guests who were moved.",
    )
    return type(f"Saved{answer.__name__}", (answer,), {"warnings": warnings})


def row_with_id(rows: QuerySet[Any], field: str, pk: int) -> Any:
    """The row whose id the request gave in `field`."""
    row = rows.filter(pk=pk).first()
    if not row:
        raise ValidationError({field: "There is none with this id."})
    return row
