"""One transfer: its likeliest bills, a search, a split, and taking a match back."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from billing.advances.notices import tells_of_advances
from billing.bank import decisions
from billing.bank.dues import Due, bill_in, dues_of
from billing.bank.forms import MAX_PARTS, DecisionForm
from billing.bank.matching import match_transfers
from billing.bank.open_bills import find_bills
from billing.bank.outcomes import parts_in_words, run_in_words
from billing.bank.suggestions import Suggestion, spread, suggestions_for
from billing.bank.views.transfer_list import payments_of
from billing.models.bank import BankTransfer, TransferState
from resort_core.consequence_warnings import Question
from resort_core.duties import Duty
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.money import Money
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.text import one_line
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import return_address

_MOST_SEARCHED = 500


@needs(Right.KEEP_BOOKS, Duty.BANK)
@tells_of_advances
def transfer_page(request: StaffRequest, pk: int) -> HttpResponse:
    transfer = get_object_or_404(BankTransfer, pk=pk)
    form = DecisionForm(request.POST or None)
    back = return_address(request, reverse("bank"))
    if form.is_valid():
        try:
            told = once(form, lambda: _decide(request, transfer, form))
        except Stale as stale:
            messages.error(request, str(stale))
            return redirect(transfer)
        except Question as question:
            return _ask(request, transfer, question, back)
        except Refusal as refusal:
            show_refusal(form, refusal)
            transfer.refresh_from_db()
        else:
            tell_outcome(request, told)
            if told and form.cleaned_data["action"] == "ignore_payer":
                _ignore_their_others(request)
            return redirect(transfer if form.cleaned_data["action"] == "reopen" else back)
    return _show(request, transfer, form)


def _decide(request: StaffRequest, transfer: BankTransfer, form: DecisionForm) -> str:
    """Returns what to tell the user."""
    user = request.user
    answers = form.cleaned_data
    accepted = request.POST.get("accepted", "")
    match answers["action"]:
        case "book":
            company = answers["credit_to"]
            parts = decisions.book_transfer(
                transfer=transfer, amounts=form.amounts, credit_to=company, user=user, accepted=accepted
            )
            places = [parts_in_words([parts], request.hotel.currency)] if parts else []
            if rest := transfer.amount - sum(parts.values()):
                places.append(f"{Money(rest, transfer.currency)} as the credit of {company}")
            return f"Booked {', '.join(places)}."
        case "link":
            decisions.link_transfer(
                transfer=transfer, payment_ids=form.payment_ids, user=user, accepted=accepted
            )
            return f"The transfer of {transfer.money} is linked to what was typed in. Nothing new was booked."
        case "ignore":
            decisions.ignore_transfer(transfer=transfer, user=user)
            return f"The transfer of {transfer.money} is ignored."
        case "ignore_payer":
            decisions.ignore_transfer(transfer=transfer, user=user, always=True)
            return "This payer is ignored from now on, unless a transfer names a bill."
        case "forget_payer":
            decisions.forget_ignored_payer(transfer=transfer, user=user)
            return "This payer's next transfers will wait for you again."
    decisions.reopen_transfer(transfer=transfer, reason=answers["reason"], user=user)
    return "That is taken back." + (" The transfer waits again." if transfer.state == "waiting" else "")


def _ignore_their_others(request: StaffRequest) -> None:
    if done := run_in_words(match_transfers(user=request.user), request.hotel.currency):
        messages.success(request, done)


def _ask(request: StaffRequest, transfer: BankTransfer, question: Question, back: str) -> HttpResponse:
    """The same answers go in again, with a yes."""
    sent = [
        (name, value)
        for name, value in request.POST.items()
        if name not in ("csrfmiddlewaretoken", "accepted")
    ]
    context = {"transfer": transfer, "question": question, "sent": sent, "back": back}
    return render(request, "billing/bank/question.html", context)


def _show(request: StaffRequest, transfer: BankTransfer, form: DecisionForm) -> HttpResponse:
    context = {
        "transfer": transfer,
        "form": form,
        "payments": payments_of([transfer]).get(transfer.pk, []),
        "reversal": transfer.reversal(),
    }
    if transfer.state == TransferState.WAITING and transfer.amount > 0:
        search = one_line(request.GET.get("q", ""))[:_MOST_SEARCHED]
        suggestions = suggestions_for([transfer], request.hotel, most=6)[transfer]
        dues = _listed_dues(request, form, suggestions, search)
        context |= {
            "suggestions": suggestions,
            "q": search,
            "can_book": transfer.currency == request.hotel.currency,
            "rows": [
                (due, form.part(due.key, f"Paid on {due}"), spread(transfer.amount, [due], []))
                for due in dues
            ],
        }
    return render(request, "billing/bank/transfer.html", context)


def _listed_dues(
    request: StaffRequest, form: DecisionForm, suggestions: list[Suggestion], search: str
) -> list[Due]:
    """What was searched for, or else suggested. Those with something to pay come first."""
    suggested = [due.bill for each in suggestions for due in each.parts]
    bills = dict.fromkeys([*(find_bills(search) if search else suggested), *map(bill_in, form.keys)])
    dues = dues_of(list(bills)[:MAX_PARTS], request.hotel)
    listed = [due for bill in bills for due in dues.get(bill, [])]
    return sorted(listed, key=lambda due: not (due.owed or due.deposits))[:MAX_PARTS]
