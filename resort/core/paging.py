from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


def page_of(rows: QuerySet[Any] | list[Any], request: HttpRequest) -> Page[Any]:
    return Paginator(rows, 50).get_page(request.GET.get("page"))
