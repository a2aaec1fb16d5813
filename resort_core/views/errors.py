"""What a request gets when it cannot be served: a page, or JSON for a program."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith(("/api/", "/health/"))


def json_error(status: int, code: str, message: str, details: Mapping[str, str] = {}) -> HttpResponse:
    return JsonResponse({"error": {"code": code, "message": message, "details": details}}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "core/errors/stale_form.html", status=403)


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    if wants_json(request):
        return json_error(413, "too_large", f"The request is over the limit of {limit // 10**6} MB.")
    return render(request, "core/errors/too_large.html", {"megabytes": limit // 10**6}, status=413)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wants_json(request):
        return json_error(400, "invalid", "The request cannot be read.")
    return _plain_page("400.html", 400)


def server_error(request: HttpRequest) -> HttpResponse:
    if wants_json(request):
        return json_error(500, "server_error", "Something went wrong. The server's log says what.")
    return _plain_page("500.html", 500)


def database_down(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, "The database does not answer. Try again in a moment.")


def database_busy(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, "Resort is busy with another change, so yours was not saved. Send it again.")


def _unavailable(request: HttpRequest, message: str) -> HttpResponse:
    if wants_json(request):
        response = json_error(503, "unavailable", message)
    else:
        response = _plain_page("core/errors/down.html", 503, cause=message)
    response["Retry-After"] = "5"
    return response


def _plain_page(name: str, status: int, **context: str) -> HttpResponse:
    """Asks nothing of the database, which may be what failed."""
    return HttpResponse(render_to_string(name, {"demo_label": settings.DEMO_LABEL, **context}), status=status)
