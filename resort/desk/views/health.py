"""For monitors. They say which check fails, and no more."""

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from resort.workflows.health import CHECKS, problems
from resort_core.web.page_access import HotelRequest, public


@public
@require_safe
def health(request: HotelRequest) -> HttpResponse:
    failing = problems(request.hotel) if request.hotel else {}
    checks = {name: "failing" if name in failing else "ok" for name in CHECKS}
    if failing:
        return JsonResponse({"status": "failing", "checks": checks}, status=503)
    return JsonResponse({"status": "ok", "checks": checks})


@public
@require_safe
def web_health(request: HotelRequest) -> HttpResponse:
    """That this is reached shows that the web server has its database."""
    return JsonResponse({"status": "ok"})
