"""How many requests a token may make in a minute."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from online import visitor_limits
from resort.api.models import Token

if TYPE_CHECKING:
    # It loads this module while it is being loaded itself.
    from rest_framework.views import APIView


class PerToken(BaseThrottle):
    """Counted in the database, so that the limit holds over all web processes."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        if not isinstance(request.auth, Token):
            return True
        rate = visitor_limits.Rate("API requests", settings.API_RATE, 60)
        try:
            visitor_limits.count(rate, str(request.auth.pk))
        except visitor_limits.TooMany:
            return False
        return True

    def wait(self) -> float:
        return 60 - timezone.now().second
