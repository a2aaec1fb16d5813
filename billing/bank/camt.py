"""Reads ISO 20022 camt.053 statements. The few paths that differ between versions are all tried."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from io import BytesIO

from lxml import etree

from billing.bank.entries import (
    MAX_NAME,
    MAX_TEXT,
    StatementEntry,
    StatementFile,
    check_entry_count,
    iban_or_nothing,
)
from resort_core.money import Money, round_money
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR
from resort_core.text import one_line

_Element = etree._Element
_AMOUNT = re.compile(r"[0-9]{1,10}(\.[0-9]{0,5})?|\.[0-9]{1,5}")
_PARTS = ("{*}Acct", "{*}Ntry", "{*}Stmt")
_NO_REFERENCE = ("NOTPROVIDED", "NONREF", "NOTREF")
_REMITTANCE = ("RmtInf/Ustrd", "RmtInf/Strd/CdtrRefInf/Ref", "RmtInf/Strd/RfrdDocInf/Nb")


def read_camt(data: bytes) -> StatementFile:
    file = StatementFile()
    # The entries of the statement that is being read begin here.
    first = 0
    account = ""
    for element in _parts(data):
        name = etree.QName(element).localname
        if name == "Acct":
            account = iban_or_nothing(_text(element, "Id/IBAN"))
        elif name == "Stmt":
            file.warnings += _balance_warnings(element, file.entries[first:])
            first = len(file.entries)
        elif _text(element, "Sts/Cd", "Sts") == "BOOK":
            file.entries += _entries(element, account)
        else:
            file.pending += 1
        check_entry_count(len(file.entries) + file.pending)
        element.clear()
    return file


def _parts(data: bytes) -> Iterator[_Element]:
    """One at a time, so that a long file takes little memory. Nothing is expanded or fetched."""
    elements = etree.iterparse(
        BytesIO(data), tag=_PARTS, resolve_entities=False, no_network=True, load_dtd=False
    )
    try:
        for _, element in elements:
            _require_camt_053(element.getroottree())
            yield element
    except etree.XMLSyntaxError as error:
        raise Refusal(
            "statement_not_xml",
            "The file is no well-formed XML, from line {line}. Download it from the bank again.",
            line=error.lineno,
        ) from None
    _require_camt_053(elements.root.getroottree())


def _require_camt_053(document: etree._ElementTree) -> None:
    if document.docinfo.internalDTD is not None:
        raise Refusal("statement_with_doctype", "The file has a DOCTYPE, which no bank statement has.")
    if document.getroot().find("{*}BkToCstmrStmt") is None:
        raise Refusal(
            "statement_not_camt_053",
            "The file is XML, but no camt.053 statement. Ask the bank for camt.053: "
            "camt.052 and camt.054 are not the day's final statement.",
        )


def _entries(entry: _Element, account: str) -> list[StatementEntry]:
    """A batch counts as its transfers if they add up, and otherwise as one."""
    whole = _without_details(entry, account)
    details = _all(entry, "NtryDtls/TxDtls")
    if len(details) > 1:
        amounts = [_amount_of_detail(detail, whole) for detail in details]
        if all(amounts) and sum(amounts) == whole.amount:
            return [
                _with_details(replace(whole, amount=amount, batch_total=whole.amount), [detail])
                for detail, amount in zip(details, amounts, strict=True)
            ]
    return [_with_details(whole, details)]


def _without_details(entry: _Element, account: str) -> StatementEntry:
    amount = _signed(entry)
    booked_on = _day(entry, "BookgDt")
    value_on = _day(entry, "ValDt") or booked_on
    if value_on is None:
        raise _unreadable(entry, "BookgDt")
    return StatementEntry(
        account=account,
        bank_reference=_reference(entry, "AcctSvcrRef")[:100],
        booked_on=booked_on,
        value_on=value_on,
        amount=amount.amount,
        currency=amount.currency,
        text=_text(entry, "AddtlNtryInf"),
        is_reversal=_text(entry, "RvslInd") in ("true", "1"),
    )


def _with_details(entry: StatementEntry, details: list[_Element]) -> StatementEntry:
    texts = []
    for detail in details:
        remittance = [part.text or "" for path in _REMITTANCE for part in _all(detail, path)]
        texts += remittance or [_text(detail, "AddtlTxInf")]
        # Austrian banks carry the payer's reference here.
        texts.append(_reference(detail, "Refs/EndToEndId"))
    has_remittance = any(_all(detail, "RmtInf") for detail in details)
    text = one_line(" ".join(texts if has_remittance else [entry.text, *texts]))
    entry = replace(entry, text=text[:MAX_TEXT])
    if len(details) != 1:
        return entry
    [detail] = details
    return replace(
        entry,
        payer=_text(detail, "RltdPties/Dbtr/Pty/Nm", "RltdPties/Dbtr/Nm")[:MAX_NAME],
        iban=iban_or_nothing(_text(detail, "RltdPties/DbtrAcct/Id/IBAN")),
    )


def _amount_of_detail(detail: _Element, whole: StatementEntry) -> Decimal:
    """Zero if it has none in the entry's currency."""
    direction = _text(detail, "CdtDbtInd")
    is_out = direction == "DBIT" if direction else whole.amount < 0
    for element in (*_all(detail, "Amt"), *_all(detail, "AmtDtls/TxAmt/Amt")):
        money = _money(element)
        if money.currency == whole.currency:
            return -money.amount if is_out else money.amount
    return Decimal(0)


def _balance_warnings(statement: _Element, entries: list[StatementEntry]) -> list[Phrase]:
    balances = {_text(each, "Tp/CdOrPrtry/Cd"): _signed(each) for each in _all(statement, "Bal")}
    opening = balances.get("OPBD") or balances.get("PRCD")
    closing = balances.get("CLBD")
    if not (opening and closing):
        return []
    gap = closing.amount - opening.amount - sum(entry.amount for entry in entries)
    if not gap:
        return []
    warning = Phrase(
        "The entries of statement {name} miss its closing balance by {gap}. Some may be lacking.",
        name=_text(statement, "Id")[:35],
        gap=Money(abs(gap), closing.currency),
    )
    return [warning]


def _signed(parent: _Element) -> Money:
    direction = _text(parent, "CdtDbtInd")
    amounts = _all(parent, "Amt")
    if direction not in ("CRDT", "DBIT") or not amounts:
        raise _unreadable(parent, "CdtDbtInd" if amounts else "Amt")
    money = _money(amounts[0])
    return money if direction == "CRDT" else Money(-money.amount, money.currency)


def _money(element: _Element) -> Money:
    digits = (element.text or "").strip()
    currency = element.get("Ccy", "")
    if not (_AMOUNT.fullmatch(digits) and re.fullmatch("[A-Z]{3}", currency)):
        raise _unreadable(element, "Amt")
    return Money(round_money(Decimal(digits), currency), currency)


def _day(entry: _Element, name: str) -> date | None:
    """As the bank wrote it, in its own time zone."""
    text = _text(entry, f"{name}/Dt", f"{name}/DtTm")
    try:
        day = date.fromisoformat(text[:10]) if text else None
    except ValueError:
        raise _unreadable(entry, name) from None
    if day and not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise _unreadable(entry, name)
    return day


def _unreadable(element: _Element, name: str) -> Refusal:
    return Refusal(
        "statement_entry_unreadable",
        "The entry at line {line} has no valid {element}.",
        line=element.sourceline,
        element=name,
    )


def _reference(parent: _Element, path: str) -> str:
    text = _text(parent, path)
    return "" if text.upper().replace(" ", "") in _NO_REFERENCE else text


def _text(parent: _Element, *paths: str) -> str:
    """The first that there is."""
    texts = (one_line(parent.findtext(_in_any_namespace(path)) or "") for path in paths)
    return next(filter(None, texts), "")


def _all(parent: _Element, path: str) -> list[_Element]:
    return parent.findall(_in_any_namespace(path))


def _in_any_namespace(path: str) -> str:
    return "{*}" + path.replace("/", "/{*}")
