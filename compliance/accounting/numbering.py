"""The hotel's own account numbers: reading them, checking them and changing them."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

import msgspec

from compliance.accounting.accounts import accounts_to_number, name_of, rate_of
from compliance.accounting.charts import usual_number
from compliance.models.accounting import AccountingSettings, AccountNumber, ChartOfAccounts
from reservations import lock
from resort_core import audit
from resort_core.audit_events import FieldsChanged
from resort_core.consequence_warnings import ask_first
from resort_core.duties import Duty
from resort_core.models import Property, User
from resort_core.phrases import Phrase, Plural, Sentences
from resort_core.refusals import Refusal


class Number(NamedTuple):
    number: str
    tax_key: str = ""


class Numbering(msgspec.Struct):
    """The settings and the numbers at one moment. An export keeps the one that it was made with."""

    chart: str
    adviser_number: int | None
    client_number: int | None
    first_month: int
    account_length: int
    books_gross: bool
    numbers: dict[str, Number]

    @classmethod
    def current(cls) -> "Numbering":
        settings = vars(AccountingSettings.current())
        numbers = {row.account: (row.number, row.tax_key) for row in AccountNumber.objects.all()}
        return msgspec.convert(settings | {"numbers": numbers}, cls)

    def number(self, account: str) -> str:
        return self.numbers[account].number if account in self.numbers else ""


class WrongNumbers(Refusal):
    """Each of `mistakes` has its account as its field."""

    def __init__(self, mistakes: list[Refusal]) -> None:
        super().__init__("wrong_account_numbers", "{mistakes}", mistakes=Sentences(map(str, mistakes)))
        self.mistakes = mistakes


def save_accounts(
    *,
    settings: AccountingSettings,
    numbers: Mapping[str, Number],
    user: User | None,
    changed: Collection[str] = (),
    seen: int | None = None,
) -> None:
    """An empty number removes the account's. Numbers that stay as they were follow a new length."""
    accounts = accounts_to_number(Property.current())
    with lock.locked_hotel() as hotel:
        audit.refuse_if_changed(settings, seen=seen)
        before = _numbers_of(accounts)
        more_digits = settings.account_length - AccountingSettings.current().account_length
        after = {
            account: _lengthened(number, more_digits) if number == before.get(account) else number
            for account, number in (before | dict(numbers)).items()
            if number.number
        }
        if hotel.has(Duty.DATEV) and (mistakes := list(datev_mistakes(after, settings, hotel))):
            raise WrongNumbers(mistakes)
        settings.save()
        _store(after, before, changed, hotel, user)


def start_from_chart(*, chart: ChartOfAccounts, user: User | None, accepted: str | None = None) -> int:
    """Fills the empty accounts, or all of them if the chart is another. Returns how many it filled."""
    accounts = accounts_to_number(Property.current())
    with lock.locked_hotel() as hotel:
        settings = AccountingSettings.current()
        before = _numbers_of(accounts)
        is_another = settings.chart != chart
        if is_another and before:
            ask_first(
                [
                    Phrase(
                        Plural(
                            "{count} account number that you have is replaced by {chart}.",
                            "All {count} account numbers that you have are replaced by {chart}.",
                        ),
                        count=len(before),
                        chart=chart.label,
                    )
                ],
                accepted=accepted,
            )
        kept = {} if is_another else before
        filled = {
            account: _lengthened(Number(number), settings.account_length - 4)
            for account in accounts
            if account not in kept and (number := usual_number(chart, account))
        }
        if is_another:
            settings.chart = chart
            # Which of an Austrian adviser's accounts work out the VAT cannot be told from the chart.
            settings.books_gross = chart != ChartOfAccounts.EKR
            settings.save()
        _store(kept | filled, before, ["chart"] if is_another else [], hotel, user)
    return len(filled)


def datev_mistakes(
    numbers: Mapping[str, Number], settings: AccountingSettings | Numbering, hotel: Property
) -> Iterator[Refusal]:
    length = settings.account_length
    first_with: dict[Number, str] = {}
    for account, number in numbers.items():
        other = first_with.setdefault(number, account)
        if not re.fullmatch(f"[0-9]{{{length},{length + 1}}}", number.number) or not int(number.number):
            yield Refusal(
                "account_number_length",
                "{number} is no DATEV account: it needs {length} digits, or one more for a debtor.",
                number=number.number,
                length=length,
                field=account,
            )
        elif settings.books_gross and _tax_rate(account) != _tax_rate(other):
            yield Refusal(
                "account_with_two_rates",
                "{number} is also the account for “{other}”. DATEV would work out the same VAT for both.",
                number=number.number,
                other=name_of(other, hotel),
                field=account,
            )


def _numbers_of(accounts: list[str]) -> dict[str, Number]:
    """The number of a category or a rate that was deleted unused goes with the next change."""
    numbers = Numbering.current().numbers
    return {account: numbers[account] for account in accounts if account in numbers}


def _tax_rate(account: str) -> Decimal:
    return rate_of(account) or Decimal(0)


def _lengthened(number: Number, digits: int) -> Number:
    """A longer chart has the same accounts with zeros at their end."""
    text = number.number + "0" * digits if digits > 0 else number.number.removesuffix("0" * -digits)
    return number._replace(number=text)


def _store(
    numbers: dict[str, Number],
    before: dict[str, Number],
    changed: Collection[str],
    hotel: Property,
    user: User | None,
) -> None:
    AccountNumber.objects.all().delete()
    AccountNumber.objects.bulk_create(
        AccountNumber(account=account, number=number, tax_key=tax_key)
        for account, (number, tax_key) in numbers.items()
    )
    accounts = [key for key in numbers | before if numbers.get(key) != before.get(key)]
    names = [name_of(key, hotel) for key in accounts] if len(accounts) <= 5 else ["account numbers"]
    if changed or names:
        audit.record(AccountingSettings(), FieldsChanged([*changed, *names]), user=user)
