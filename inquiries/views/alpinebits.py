"""The address to which portals push."""

import base64
import email
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from inquiries.intake.portals import answer_push, note_contact, pushing_portal
from inquiries.models import Portal
from resort_channels import alpinebits
from resort_core.access import public
from resort_core.refusals import Refusal

# The message, and the form around it.
_MAX_BODY = alpinebits.MAX_BYTES + 10_000


@public
@csrf_exempt
@require_POST
def push(request: HttpRequest) -> HttpResponse:
    portal = _sender(request)
    if portal is None:
        challenge = {"WWW-Authenticate": 'Basic realm="AlpineBits"'}
        return _error("invalid or missing username/password", 401, challenge)
    if int(request.META.get("CONTENT_LENGTH") or 0) > _MAX_BODY:
        cause = f"The message is over the limit of {alpinebits.MAX_BYTES // 10**6} MB."
        note_contact(portal, cause)
        return _error(cause, 413)
    parts = _parts(request)
    action = parts.get("action", b"").decode(errors="replace")
    version = request.headers.get("X-AlpineBits-ClientProtocolVersion", "")
    if action != alpinebits.PING and version not in alpinebits.VERSIONS:
        note_contact(portal, "It sends in a version of AlpineBits that Resort does not speak.")
        return _error(
            f"no valid client protocol version provided; use one of {', '.join(alpinebits.VERSIONS)}", 400
        )
    try:
        answer = answer_push(portal, action, parts.get("request", b""), version)
    except Refusal as refusal:
        return _error(str(refusal), 400)
    return HttpResponse(answer, content_type="application/xml; charset=utf-8")


# The view checks the length itself, after the login, and refuses in the standard's own way.
vars(push)["max_bytes"] = float("inf")


def _sender(request: HttpRequest) -> Portal | None:
    kind, _, encoded = request.headers.get("Authorization", "").partition(" ")
    try:
        username, _, password = base64.b64decode(encoded).decode().partition(":")
    except ValueError:
        return None
    return pushing_portal(username, password) if kind.lower() == "basic" and username.isprintable() else None


def _parts(request: HttpRequest) -> dict[str, bytes]:
    """Django's parser would limit a field's size, recode it, and put a large file with its cards on disk."""
    body = request.read()
    if request.content_type != "multipart/form-data":
        fields = parse_qsl(body.decode("latin-1"), encoding="latin-1")
        return {name: value.encode("latin-1") for name, value in fields}
    head = f"Content-Type: {request.META['CONTENT_TYPE']}\r\n\r\n".encode(errors="replace")
    parts = {}
    for part in email.message_from_bytes(head + body).walk():
        data = part.get_payload(decode=True)
        if isinstance(data, bytes):
            parts[str(part.get_param("name", header="content-disposition"))] = data
    return parts


def _error(text: str, status: int, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(
        f"ERROR:{text}", status=status, content_type="text/plain; charset=utf-8", headers=headers
    )
