"""Reads a DATEV batch back with an independent reader, and works out its VAT as DATEV would."""

import tempfile
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from django.utils import timezone
from mloda.community.feature_groups.experimental.german_ledger.datev import read_batch

from billing.models import Entry, Line
from compliance.accounting.accounts import accounts_to_number
from compliance.accounting.bookings import bookings_of
from compliance.accounting.datev_batch import datev_batch
from compliance.accounting.journal import MonthJournal
from compliance.accounting.numbering import Number, Numbering
from resort_core.models import Property


def read(data):
    """The header, and each booking's two legs. Debits are positive."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "EXTF_batch.csv"
        path.write_bytes(data)
        header, columns = read_batch(str(path))
    return header, [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def totals(legs, automatic=(), keys=()):
    """By account number. `automatic` and `keys` give accounts and tax keys their rate and tax account."""
    sums = Counter()
    for leg in legs:
        amount, key = leg["Betrag"], leg["BU-Schlüssel"]
        rule = dict(automatic).get(leg["Konto"]) if not key else leg["Leg"] == "G" and dict(keys).get(key)
        if rule:
            rate, tax_account = rule
            tax = (amount * rate / (100 + rate)).quantize(Decimal("0.01"), ROUND_HALF_UP)
            sums[tax_account] += tax
            amount -= tax
        sums[leg["Konto"]] += amount
    return {number: amount for number, amount in sums.items() if amount}


class OwnNumbers:
    """Every account has a number of its own. `vat` is "automatic", "keys" or "net"."""

    def __init__(self, vat):
        self.hotel = Property.current()
        accounts = accounts_to_number(self.hotel)
        self.numbers = {account: str(1000 + place) for place, account in enumerate(accounts)}
        rules = {}
        for account, number in self.numbers.items():
            rate = account.partition("@")[2] or account.partition("advances:")[2]
            if rate not in ("", "0"):
                rules[number] = (Decimal(rate), self.numbers[f"tax:{rate}"])
        self.automatic = rules if vat == "automatic" else {}
        # Each account's key is its number.
        self.keys = rules if vat == "keys" else {}
        numbers = {key: Number(each, each if each in self.keys else "") for key, each in self.numbers.items()}
        self.numbering = Numbering("", 1001, 1, 1, 4, vat != "net", numbers)

    def batch(self, month):
        return datev_batch(
            month, bookings_of(MonthJournal(month, self.hotel)), self.numbering, timezone.now()
        )

    def check(self, month, data):
        """Against the stored entries, and for revenue by rate against the lines. Returns the legs."""
        legs = read(data)[1]
        account_of = {number: account for account, number in self.numbers.items()}
        booked = {account_of[key]: total for key, total in totals(legs, self.automatic, self.keys).items()}
        differences = Counter()
        for account, total in booked.items():
            differences[account.partition("@")[0]] += total
        for entry in Entry.objects.filter(day__range=month.days):
            differences[entry.account] -= entry.amount
        differences.update({account: total for account, total in booked.items() if "@" in account})
        for line in Line.objects.filter(posted_on__range=month.days):
            differences[f"revenue:{line.taxed_as}@{line.tax_percent.normalize():f}"] += line.net
        assert not {account: amount for account, amount in differences.items() if amount}
        return legs
