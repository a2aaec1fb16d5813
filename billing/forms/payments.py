"""Payments, refunds and deposits."""

from typing import Any

from django import forms

from billing import payments
from billing.charge_moves import Target, place_of
from billing.deposits import MAX_INSTALMENTS, deposits_of, request_deposits
from billing.forms.base import FolioForm, TargetForm
from billing.models import Folio, Method, Payment
from billing.overpayments import overpayment_warnings
from billing.settlement import owed_on, what_is_left
from billing.statement import Statement
from reservations.lock import locked_hotel
from resort_core.forms.base import AmountField, DayField, LineField
from resort_core.money import format_money
from resort_core.questions import ask_first
from resort_core.refusals import Refusal
from resort_core.request_values import ids_in
from resort_core.roles import Right

METHODS = [(method.value, method.label) for method in payments.AT_THE_DESK]


class PaymentForm(FolioForm):
    title = "Take a payment"
    button = "Record the payment"

    amount = AmountField(min_value=0)
    method = forms.ChoiceField(choices=METHODS, widget=forms.RadioSelect)
    note = LineField(max_length=200, required=False, help_text="Such as the terminal's receipt number.")
    value_on = DayField(
        label="Value date", required=False, help_text="For a transfer that came on an earlier day."
    )
    invoice = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        folio = self.folio
        currency = self.hotel.currency
        final = Statement(folio.owner, self.hotel).of(folio).final_balance
        deposit = next((row.unpaid for row in deposits_of(folio.owner, self.hotel) if row.unpaid), None)
        self.about = f"The balance is {format_money(folio.balance, currency)}"
        self.about += (
            f", and {format_money(final, currency)} with what is to come." if final != folio.balance else "."
        )
        self.about += f" A deposit of {format_money(deposit, currency)} is due." if deposit else ""
        self.initial["amount"] = deposit or folio.receivable or max(final, 0) or None
        self.meant_for = folio.invoices.filter(
            credits=None, pk__in=ids_in([str(self["invoice"].value())])
        ).first()
        if self.meant_for:
            self.about += f" This payment is for {self.meant_for.number}."
            self.initial["amount"] = owed_on(self.meant_for) or None
        if folio.receivable and self.user.may(Right.GIVE_REFUNDS):
            self.choose("method", [*METHODS, (Method.WRITTEN_OFF, "Write it off")])

    def perform(self) -> tuple[str, None]:
        asked = {name: self.cleaned_data[name] for name in ("amount", "method", "note", "value_on")}
        with locked_hotel() as hotel:
            warnings = overpayment_warnings(self.folio, asked["amount"], hotel)
            payment = payments.take_payment(folio=self.folio, invoice=self.meant_for, user=self.user, **asked)
            ask_first(warnings, accepted=self.accepted)
        return f"{format_money(payment.amount, self.hotel.currency)} is recorded.", None


class OfPaymentForm(FolioForm):
    amount = AmountField(min_value=0)

    def __init__(self, data: Any, *, payment: Payment, **options: Any) -> None:
        self.payment = payment
        super().__init__(data, folio=payment.folio, **options)
        left = self.initial["amount"] = what_is_left(self.folio.payments.all()).get(payment, 0)
        paid = format_money(payment.amount, self.hotel.currency)
        self.about = f"{payment}, {paid} on {payment.paid_on:%-d %B %Y}. {self.about}"
        self.suggest(left)

    def suggest(self, left: Any) -> None:
        """A first amount, if another than all that is left."""


class RefundForm(OfPaymentForm):
    title = "Refund"
    button = "Record the refund"
    about = "Pay the money out at the till, terminal or bank yourself."

    method = forms.ChoiceField(choices=METHODS, widget=forms.RadioSelect)
    reason = LineField(max_length=200)

    def suggest(self, left: Any) -> None:
        if self.folio.balance < 0 and self.user.may(Right.GIVE_REFUNDS):
            self.initial["amount"] = min(left, -self.folio.balance)
        if self.payment.method == Method.WRITTEN_OFF:
            self.choose("method", [(Method.WRITTEN_OFF, "Owed again")])
        elif self.payment.method == Method.ONLINE:
            self.choose("method", [(Method.ONLINE, "Back to the card, through Stripe"), *METHODS])
            self.about = self.about.replace(
                RefundForm.about, "Stripe pays a refund to the card out by itself."
            )
        self.initial["method"] = self.payment.method

    def perform(self) -> tuple[str, None]:
        asked = {name: self.cleaned_data[name] for name in ("amount", "method", "reason")}
        given = payments.refund(payment=self.payment, user=self.user, **asked)
        return f"A refund of {format_money(-given.amount, self.hotel.currency)} is recorded.", None


class MovePaymentForm(OfPaymentForm, TargetForm):
    title = "Move a payment"
    button = "Move"

    def suggest(self, left: Any) -> None:
        if self.payment.invoice_id and self.folio.balance < 0:
            self.initial["amount"] = min(left, -self.folio.balance)

    def targets_on_the_bill(self) -> dict[str, Target]:
        targets = super().targets_on_the_bill()
        if not self.folio.company:
            return targets
        if self.payment.invoice_id:
            self.initial["to"] = "credit"
        return targets | {"credit": Folio(company=self.folio.company)}

    def perform(self) -> tuple[str, None]:
        amount = self.cleaned_data["amount"]
        target = payments.move_payment(payment=self.payment, amount=amount, to=self.target(), user=self.user)
        return f"Moved to {place_of(target, self.folio)}, {target.payer_name}.", None


class DepositForm(FolioForm):
    title = "Ask for a deposit"
    button = "Save"
    is_wide = True
    about = "This takes the place of the booked deposit terms. Leave it all empty to ask for none."

    def prepare(self) -> None:
        for place in range(MAX_INSTALMENTS):
            self.fields[f"amount_{place}"] = AmountField(
                label=f"Instalment {place + 1}", min_value=0, required=False
            )
            self.fields[f"due_{place}"] = DayField(label="Due by", required=False)
        for place, row in enumerate(deposits_of(self.folio.owner, self.hotel)):
            self.initial |= {f"amount_{place}": row.amount, f"due_{place}": row.due_on}

    def perform(self) -> tuple[str, None]:
        instalments = []
        for place in range(MAX_INSTALMENTS):
            amount = self.cleaned_data[f"amount_{place}"]
            due_on = self.cleaned_data[f"due_{place}"]
            if amount and not due_on:
                raise Refusal("Say by when.", field=f"due_{place}")
            instalments += [(due_on, amount)] if amount else []
        request_deposits(owner=self.folio.owner, instalments=instalments, user=self.user)
        return "The deposit is saved." if instalments else "No deposit is asked for.", None
