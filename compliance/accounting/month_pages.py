"""The list of months, one month with its bundle, and the download."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.db.models.functions import Length
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from billing.journal_accounts import PAID, REVENUE, TAX
from billing.models import Entry
from billing.models.payments import NEVER_RECEIVED
from billing.reports.page_and_export import table_context
from compliance.accounting import exports
from compliance.accounting.accounts import CITY_TAX
from compliance.accounting.bundle import Bundle
from compliance.accounting.months import Month, months_of_the_books
from compliance.models.accounting import BundleChunk, MonthExport
from resort_core.consequence_warnings import Question
from resort_core.duties import Duty
from resort_core.idempotency import KeyForm, once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.downloads import saved_as
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.KEEP_BOOKS, Duty.ACCOUNTANT)
def month_list(request: StaffRequest) -> HttpResponse:
    page = Paginator(months_of_the_books(request.hotel), 12).get_page(request.GET.get("page"))
    sums = _sums_by_month(list(page))
    latest = {export.month: export for export in exports.final_exports().defer("numbering").reverse()}
    rows = [(month, month.is_closed(request.hotel), latest.get(month.first), sums[month]) for month in page]
    context = {"page": page, "rows": rows}
    return render(request, "compliance/accounting/months.html", context)


def _sums_by_month(months: Sequence[Month]) -> dict[Month, dict[str, Decimal]]:
    """In the order of the page's columns. The latest of `months` comes first."""
    if not months:
        return {}
    sums = {month: dict.fromkeys(("revenue", "tax", "city_tax", "paid"), Decimal(0)) for month in months}
    no_money = [f"{PAID}{method}" for method in NEVER_RECEIVED]
    entries = Entry.objects.filter(day__range=(months[-1].first, months[0].last))
    for day, account, amount in entries.values_list("day", "account").annotate(Sum("amount")):
        row = sums[Month.of(day)]
        if account == CITY_TAX:
            row["city_tax"] -= amount
        elif account.startswith(REVENUE):
            row["revenue"] -= amount
        elif account.startswith(TAX):
            row["tax"] -= amount
        elif account.startswith(PAID) and account not in no_money:
            row["paid"] += amount
    return sums


@needs(Right.KEEP_BOOKS, Duty.ACCOUNTANT)
def month_page(request: StaffRequest, slug: str) -> HttpResponse:
    hotel = request.hotel
    month = next((month for month in months_of_the_books(hotel) if month.slug == slug), None)
    if month is None:
        raise Http404
    form = KeyForm(request.POST or None)
    context: dict[str, Any] = {"month": month, "form": form}
    if form.is_valid():
        accepted = request.POST.get("accepted", "")
        try:
            export = once(
                form, lambda: exports.request_bundle(month=month, user=request.user, accepted=accepted)
            )
        except Question as question:
            context["question"] = question
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        else:
            if export:
                exports.make_if_small(export)
            else:
                tell_outcome(request, None)
            return redirect(request.path)
    bundle = Bundle.as_of_now(month, hotel)
    lacking = bundle.lacking()
    context |= {
        "bundle": bundle,
        "lacking": lacking,
        "without_e_invoice": bundle.without_e_invoice(),
        "is_stopped": bundle.has_batch and lacking,
        "tables": {name: table_context(table, hotel.currency) for name, table in bundle.summary().items()},
        "exports": list(_exports().filter(month=month.first)),
        "days_kept": exports.KEPT_FOR.days,
    }
    return render(request, "compliance/accounting/month.html", context)


def _exports() -> QuerySet[MonthExport]:
    has_file = Exists(BundleChunk.objects.filter(export=OuterRef("pk"), export__made_at__isnull=False))
    return MonthExport.objects.select_related("user", "job").annotate(has_file=has_file)


@needs(Right.KEEP_BOOKS, Duty.ACCOUNTANT)
def download_bundle(request: StaffRequest, pk: int) -> HttpResponseBase:
    export = get_object_or_404(_exports(), pk=pk)
    if not vars(export)["has_file"]:
        messages.info(request, "That file is not here. You can make the bundle again.")
        return redirect("month_end_month", Month(export.month).slug)
    chunks = BundleChunk.objects.filter(export=export)
    headers = saved_as(export.file_name) | {
        "Content-Length": chunks.aggregate(size=Sum(Length("data")))["size"]
    }
    return StreamingHttpResponse(
        exports.stored_bundle(export), content_type="application/zip", headers=headers
    )
