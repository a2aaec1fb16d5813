"""What a guest may pay by card on a confirmed booking, and starting that payment."""

from decimal import Decimal

from online.booking_summary import BookingSummary
from online.cards.sessions import ask_for
from online.models import Booking, CardPayment
from reservations.reservation_edits import locked_for_sales
from reservations.sales.new_reservation import PriceChanged


def payable(summary: BookingSummary) -> list[Decimal]:
    """The amounts on offer by card: what was asked for or the deposit, and everything."""
    part = summary.requested or (summary.deposit.unpaid if summary.deposit else summary.account.to_pay)
    amounts = {summary.by_card(wanted) for wanted in (part, summary.account.to_pay)}
    return sorted(amount for amount in amounts if amount)


def start_paying(*, booking: Booking, amount: Decimal) -> CardPayment:
    with locked_for_sales() as hotel:
        booking.refresh_from_db()
        if amount not in payable(BookingSummary(booking, hotel)):
            raise PriceChanged("amount_to_pay_changed", "That is not what is left to pay.")
        return ask_for(booking, amount)
