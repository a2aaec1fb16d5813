"""The address to which AlpineBits portals push."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from resort.workflows.alpinebits.poll_and_push import answer_push
from resort_channels.alpinebits import protocol
from resort_channels.alpinebits.push import MAX_BODY, login_in, push_in, too_large
from resort_channels.connection.push_login import pushing_channel
from resort_core.refusals import Refusal
from resort_core.web.page_access import public


@public
@csrf_exempt
@require_POST
def push(request: HttpRequest) -> HttpResponse:
    login = login_in(request.headers.get("Authorization", ""))
    portal = pushing_channel(login) if login else None
    if portal is None:
        challenge = {"WWW-Authenticate": 'Basic realm="AlpineBits"'}
        return _error("invalid or missing username/password", 401, challenge)
    if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_BODY:
        cause = too_large()
        portal.note_push(cause)
        return _error(str(cause), 413)
    version = request.headers.get(protocol.VERSION_HEADER, "")
    pushed = push_in(request.read(), request.headers.get("Content-Type", ""), version)
    try:
        answer = answer_push(portal, pushed)
    except Refusal as refusal:
        return _error(str(refusal), 400)
    return HttpResponse(answer, content_type="application/xml; charset=utf-8")


# The view checks the length itself, after the login, and refuses in the standard's own way.
vars(push)["max_bytes"] = float("inf")


def _error(text: str, status: int, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(
        f"ERROR:{text}", status=status, content_type="text/plain; charset=utf-8", headers=headers
    )
