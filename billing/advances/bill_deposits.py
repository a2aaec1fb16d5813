"""What can be done about the deposits on a bill, for its pages."""

from decimal import Decimal
from functools import cached_property

from billing.advances.invoices import invoiceable
from billing.advances.receipts import deposits_with_receipt
from billing.bill import Bill
from billing.models import Folio, Payment
from resort_core.duties import Duty
from resort_core.models import Property


class BillDeposits:
    def __init__(self, bill: Bill, hotel: Property) -> None:
        self._bill = bill
        self._hotel = hotel
        self._statements = bill.folios if hotel.has(Duty.ADVANCES) else []

    @cached_property
    def receipts(self) -> dict[Payment, Decimal]:
        """The payments that have one, each with its amount."""
        found: dict[Payment, Decimal] = {}
        for statement in self._statements:
            found |= deposits_with_receipt(statement, self._bill.stays)
        return found

    @cached_property
    def to_invoice(self) -> list[Folio]:
        """Those with money that can become an advance."""
        in_credit = [statement for statement in self._statements if statement.folio.balance < 0]
        return [each.folio for each in in_credit if invoiceable(each.folio, each.to_come, self._hotel).amount]
