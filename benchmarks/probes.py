from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template import Context, Template
from django.urls import path

from reservations.models import RoomType
from resort import urls
from resort_core.staff.roles import Right
from resort_core.web.page_access import needs

_View = Callable[[HttpRequest], HttpResponse]
_LINE = Template("{{ name }}")


@needs(Right.SEE_TODAY)
def floor(request: HttpRequest) -> HttpResponse:
    """Signed in, one query, one line."""
    return HttpResponse(_LINE.render(Context({"name": RoomType.with_staged.values_list("name").first()})))


def count_queries(get_response: _View) -> _View:
    def respond(request: HttpRequest) -> HttpResponse:
        queries = 0

        def count(execute: Callable[..., Any], *arguments: Any) -> Any:
            nonlocal queries
            queries += 1
            return execute(*arguments)

        with connection.execute_wrapper(count):
            response = get_response(request)
        response["X-Queries"] = queries
        return response

    return respond


urlpatterns = [*urls.urlpatterns, path("floor/", floor)]
