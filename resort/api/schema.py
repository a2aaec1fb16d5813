"""The OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

from resort.api.errors import ErrorSerializer


class Schema(AutoSchema):
    """Adds the one error shape, and the right that it takes, to every operation."""

    def get_operation(self, *args: Any, **options: Any) -> Any:
        operation: Any = super().get_operation(*args, **options)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            operation["responses"]["default"] = {
                "description": "An error",
                "content": {"application/json": {"schema": error}},
            }
            right = getattr(self.view, "reading" if self.method == "GET" else "writing")
            description = operation.get("description", "")
            operation["description"] = f"{description}\n\nRight: {right.label}.".strip()
        return operation
