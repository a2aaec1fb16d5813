"""Reinstating a cancelled, expired or no-show stay.

The action, which also bills it, is in `resort.workflows`.
"""

from datetime import date

from reservations.audit_events.stays import StayReinstated
from reservations.lock import LockedHotel
from reservations.models import Stay
from reservations.pricing.stay_request import StayRequest
from reservations.reservation_edits import log
from reservations.sales.cancellation import promised_quote
from reservations.sales.contracted_plans import check_contract
from reservations.sales.manager_overrides import enforce
from reservations.sales.nights import write_nights
from reservations.sales.options import VisitorsHold
from reservations.sales.proposal import Seller
from reservations.sales.tax_updates import update_taxes
from resort_core.models import User
from resort_core.refusals import Refusal


def why_not_reinstate(stay: Stay, today: date, *, by_staff: bool) -> Refusal | None:
    if stay.status not in Stay.RELEASED:
        return Refusal(
            "stay_not_reinstatable", "Only a cancelled, expired or no-show stay can be reinstated."
        )
    if by_staff and stay.is_online_hold:
        return VisitorsHold()
    if stay.arrival < today and stay.departure <= today:
        return Refusal(
            "reinstating_too_late",
            "This stay would have ended on {departure}. Make a new reservation.",
            departure=stay.departure,
        )
    return None


def set_reinstated(hotel: LockedHotel, stay: Stay, *, user: User | None, override: str = "") -> None:
    """As a confirmed stay at its old prices, if its rooms are still free."""
    today = hotel.business_date
    if refusal := why_not_reinstate(stay, today, by_staff=user is not None):
        raise refusal
    check_contract(stay.plan, (stay.reservation.company_id, stay.reservation.agent_id))
    seller = Seller(hotel, stay.reservation, max(stay.arrival, today), stay.departure, user)
    lacking = list(seller.lack_of_rooms(StayRequest.of(stay)))
    overridden = enforce(lacking, override=override, user=user)
    quote = promised_quote(stay, list(stay.nights.order_by("id")), hotel.currency)
    stay.status = Stay.Status.CONFIRMED
    stay.cancelled_on = None
    stay.option_until = None
    stay.is_online_hold = False
    stay.save()
    write_nights(stay, quote.nights, [], today)
    # The taxes may have changed while it was cancelled.
    update_taxes([stay], hotel, user)
    log(stay.reservation, StayReinstated(stay.dates, overridden.rules, reason=overridden.reason), user=user)
