"""The public address of the webhook."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from online import request_counts
from resort_channels.channex.webhook import SECRET_HEADER, note_call, secret_of
from resort_core.web.page_access import public

MAX_BYTES = 20_000
CALLS_A_MINUTE = 60


@public
@csrf_exempt
@require_POST
def webhook(request: HttpRequest, pk: int) -> HttpResponse:
    """A call without the secret writes nothing, and so cannot use up Channex's share either."""
    if not constant_time_compare(request.headers.get(SECRET_HEADER, ""), secret_of(pk)):
        return HttpResponse(status=403)
    now = timezone.now()
    key = f"channex/{pk}/{now:%Y%m%d%H%M}"
    if not request_counts.add_one(key, most=CALLS_A_MINUTE, until=now + timedelta(minutes=1)):
        return HttpResponse(status=429)
    note_call(pk, request.body)
    return HttpResponse(status=204)


vars(webhook)["max_bytes"] = MAX_BYTES
