"""The Bank tab: importing a statement, and its transfers by their state."""

from collections import defaultdict
from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from billing import company_accounts
from billing.advances.notices import tells_of_advances
from billing.bank.entries import MAX_FILE_BYTES
from billing.bank.forms import StatementForm
from billing.bank.matching import match_transfers
from billing.bank.outcomes import run_in_words, statement_in_words
from billing.bank.statement_import import import_statement
from billing.bank.suggestions import suggestions_for
from billing.models.bank import BankMatch, BankStatement, BankTransfer, TransferCause, TransferState
from billing.models.invoices import its_invoice
from resort_core.duties import Duty
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import MAX_FORM_BYTES, StaffRequest, needs
from resort_core.web.request_values import text_in

_ROWS_A_PAGE = 25
_MOST_WARNINGS = 5
_STATES = {
    "waiting": [TransferState.WAITING],
    "booked": [TransferState.BOOKED, TransferState.LINKED],
    "ignored": [TransferState.IGNORED],
}


@needs(Right.KEEP_BOOKS, Duty.BANK, max_bytes=MAX_FILE_BYTES + MAX_FORM_BYTES)
@tells_of_advances
def bank_page(request: StaffRequest) -> HttpResponse:
    last = BankStatement.objects.select_related("user").order_by("id").last()
    remembered = last.options if last else {}
    if request.method != "POST":
        return _show(request, StatementForm(remembered=remembered), last)
    form = StatementForm(request.POST, request.FILES, remembered=remembered)
    if form.is_valid() and _imported(request, form):
        return HttpResponseClientRedirect(reverse("bank")) if request.htmx else redirect("bank")
    if request.htmx:
        # Only this part is replaced, so that the file stays chosen.
        return render(request, "billing/bank/table_options.html", {"form": form})
    return _show(request, form, last)


@needs(Right.KEEP_BOOKS, Duty.BANK)
@require_POST
@tells_of_advances
def check_again(request: StaffRequest) -> HttpResponse:
    if done := run_in_words(match_transfers(user=request.user), request.hotel.currency):
        messages.success(request, done)
    else:
        messages.info(request, "No further transfer is clear enough to be booked by itself.")
    return redirect("bank")


def _imported(request: StaffRequest, form: StatementForm) -> bool:
    try:
        data = form.cleaned_data["file"].read()
        report = import_statement(data=data, options=form.options(), user=request.user)
    except ChoiceNeeded as choice:
        form.ask(choice)
        return False
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return False
    done = f"{statement_in_words(report)} {run_in_words(report.run, request.hotel.currency)}"
    messages.success(request, done.strip())
    for warning in report.warnings[:_MOST_WARNINGS]:
        messages.warning(request, str(warning))
    return True


def _show(request: StaffRequest, form: StatementForm, last: BankStatement | None) -> HttpResponse:
    shown = request.GET.get("show", "")
    shown = shown if shown in _STATES else "waiting"
    transfers = BankTransfer.objects.filter(state__in=_STATES[shown]).select_related("settled_by")
    search = text_in(request, "q")
    if search:
        transfers = transfers.filter(Q(payer__icontains=search) | Q(text__icontains=search))
    order = ("-value_on", "-id") if shown == "waiting" else ("-settled_at", "-id")
    page = Paginator(transfers.order_by(*order), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    suggestions = suggestions_for(list(page), request.hotel, most=3) if shown == "waiting" else {}
    payments = payments_of(list(page)) if shown == "booked" else {}
    counts = dict(BankTransfer.objects.values_list("state").annotate(Count("pk")))
    context = {
        "tab": "bank",
        "form": form,
        "last": last,
        "view": shown,
        "q": search,
        "views": {name: sum(counts.get(state, 0) for state in states) for name, states in _STATES.items()},
        "page": page,
        "rows": [(each, suggestions.get(each, []), payments.get(each.pk, [])) for each in page],
        "unchecked": BankTransfer.objects.filter(state="waiting", cause=TransferCause.UNCHECKED).count(),
        "ignored_payers": BankTransfer.objects.filter(ignores_payer=True) if shown == "ignored" else [],
    }
    return render(request, "billing/bank/list.html", context)


def payments_of(transfers: Sequence[BankTransfer]) -> dict[int, list[company_accounts.Transfer]]:
    """By the transfer's id, each followed to where its money is now."""
    names = ("payment__folio__reservation", "payment__folio__block", "payment__folio__company")
    matches = BankMatch.objects.filter(transfer__in=transfers).select_related(*names).order_by("id")
    matches = matches.prefetch_related(its_invoice("payment__invoice"))
    transfer_ids = {match.payment: match.transfer_id for match in matches}
    found = defaultdict(list)
    for followed in company_accounts.transfers(list(transfer_ids)):
        found[transfer_ids[followed.payment]].append(followed)
    return found
