"""Who is asking, and whether they may."""

from typing import TYPE_CHECKING, Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from resort.api.models import Token
from resort.api.tokens import live_token
from resort_core.models import User

if TYPE_CHECKING:
    from rest_framework.views import APIView


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = live_token(secret.strip())
        if not token:
            raise AuthenticationFailed("The token is unknown or revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class HasRight(BasePermission):
    """Closed by default: a view names the right to read it, and the right to write."""

    message = "The role of the token's user does not allow this."

    def has_permission(self, request: Request, view: "APIView") -> bool:
        right = getattr(view, "reading" if request.method in ("GET", "HEAD") else "writing", None)
        if not isinstance(request.user, User):
            return False
        if right:
            return request.user.may(right)
        # A method that the view does not have goes on, to be answered as that.
        return not hasattr(view, str(request.method).lower())


class AlwaysJSON(DefaultContentNegotiation):
    """Whatever the client accepts: the one that asks for a PDF gets its errors as JSON too."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
