"""Made-up bank statements, as camt.053 and as CSV, and the bills that they pay."""

from dataclasses import dataclass
from decimal import Decimal
from xml.sax.saxutils import escape

from billing.bank.statement_import import import_statement
from billing.deposits import request_deposits
from billing.folios import set_payer
from billing.models import Payment
from billing.models.bank import BankTransfer
from tests.support.bills import folio_of, invoice, post
from tests.support.desk import sell, stay_request
from tests.support.files import day

OUR_IBAN = "DE89370400440532013000"
THEIR_IBAN = "AT611904300234573201"


@dataclass(frozen=True)
class Movement:
    amount: object
    text: str = ""
    payer: str = "Somebody Else"
    days_ago: int = 2
    iban: str = ""
    reference: str = ""
    status: str = "BOOK"
    currency: str = "EUR"
    is_reversal: bool = False
    batch: tuple = ()


def _detail(movement, version):
    name = f"<Nm>{escape(movement.payer)}</Nm>"
    amount = f'<Amt Ccy="{movement.currency}">{abs(Decimal(movement.amount))}</Amt>'
    account = f"<DbtrAcct><Id><IBAN>{movement.iban}</IBAN></Id></DbtrAcct>" if movement.iban else ""
    lines = "".join(f"<Ustrd>{escape(line)}</Ustrd>" for line in movement.text.splitlines())
    return (
        f"<TxDtls>{amount if version > 2 else f'<AmtDtls><TxAmt>{amount}</TxAmt></AmtDtls>'}"
        f"<RltdPties><Dbtr>{f'<Pty>{name}</Pty>' if version > 6 else name}</Dbtr>{account}</RltdPties>"
        f"<RmtInf>{lines}</RmtInf></TxDtls>"
    )


def _entry(movement, version):
    amount = Decimal(movement.amount)
    on = f"<Dt>{day(-movement.days_ago)}</Dt>"
    details = "".join(_detail(each, version) for each in movement.batch or [movement])
    return (
        f'<Ntry><Amt Ccy="{movement.currency}">{abs(amount)}</Amt>'
        f"<CdtDbtInd>{'CRDT' if amount > 0 else 'DBIT'}</CdtDbtInd>"
        f"<RvslInd>{str(movement.is_reversal).lower()}</RvslInd>"
        f"<Sts>{f'<Cd>{movement.status}</Cd>' if version > 6 else movement.status}</Sts>"
        f"<BookgDt>{on}</BookgDt><ValDt>{on}</ValDt>"
        f"<AcctSvcrRef>{movement.reference or 'NONREF'}</AcctSvcrRef><NtryDtls>{details}</NtryDtls></Ntry>"
    )


def camt(*movements, version=8):
    entries = "\n".join(_entry(each, version) for each in movements)
    return (
        f'<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.{version:02}">'
        f"<BkToCstmrStmt><Stmt><Id>1</Id><Acct><Id><IBAN>{OUR_IBAN}</IBAN></Id></Acct>\n{entries}"
        "</Stmt></BkToCstmrStmt></Document>"
    ).encode()


def csv(*movements):
    """As a German savings bank writes it."""
    rows = [
        "Buchungstag;Valutadatum;Verwendungszweck;Beguenstigter/Zahlungspflichtiger;Kontonummer/IBAN;Betrag"
    ]
    for each in movements:
        on = f"{day(-each.days_ago):%d.%m.%y}"
        amount = f"{Decimal(each.amount):.2f}".replace(".", ",")
        rows.append(";".join([on, on, each.text.replace("\n", ""), each.payer, each.iban, amount]))
    return "\r\n".join(rows).encode()


def send(*movements, write=camt, user=None):
    """Imports them, and returns the transfers that are new."""
    before = list(BankTransfer.objects.values_list("pk", flat=True))
    import_statement(data=write(*movements), user=user)
    return list(BankTransfer.objects.exclude(pk__in=before).order_by("id"))


def booking(name="Ada Example", *instalments):
    """Of 500 in all, with these deposits asked for."""
    reservation = sell(stay_request(30, 5), name=name).reservation
    if instalments:
        due = [(day(place), Decimal(amount)) for place, amount in enumerate(instalments)]
        request_deposits(owner=reservation, instalments=due, user=None)
    return reservation


def unpaid_invoice(amount, payer=None, name="Ada Example"):
    folio = folio_of(sell(stay_request(60, 1), name=name))
    if payer:
        set_payer(folio, payer)
    post(folio, amount)
    return invoice(folio)


def paid_on(reservation):
    return sum(payment.amount for payment in Payment.objects.filter(folio__reservation=reservation))


def outcomes(transfers):
    """The state of each, or why it waits."""
    fresh = BankTransfer.objects.filter(pk__in=[each.pk for each in transfers]).order_by("id")
    return [each.cause or each.state for each in fresh]
