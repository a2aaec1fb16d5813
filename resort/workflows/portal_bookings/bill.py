"""Who pays a portal's booking, the portal's commission, and its cancellation fee."""

from decimal import Decimal

import msgspec

from billing import fees
from billing.folios import folio_for, folios_of, standing_lines
from billing.ledger import Ledger
from billing.models import Item, Part, Payment, Posting
from billing.payers import arrange_folio
from billing.routing import CoveredStay
from billing.stay_change_corrections import withdraw
from reservations.models import Company, Night, Reservation, Stay
from reservations.models.fields import COMMISSION_PLACES
from reservations.pricing.quote import ZERO, PricedNight
from resort.workflows.portal_bookings.links import reservations_of
from resort_channels.bookings import amounts, checks
from resort_channels.bookings.profiles import portal_profile
from resort_channels.bookings.remarks import Remarks
from resort_channels.bookings.revision import Revision
from resort_channels.bookings.room_pairs import last_sold
from resort_channels.bookings.room_quotes import FIRST_SERVICE_ID
from resort_channels.models import PortalBooking
from resort_core.money import Money, round_money
from resort_core.phrases import Phrase


class PortalBill:
    """`previous` is the revision that the bill last followed. What that said already is left to the desk."""

    def __init__(
        self,
        ledger: Ledger,
        booking: PortalBooking,
        revision: Revision,
        previous: Revision | None,
        remarks: Remarks,
    ) -> None:
        self._ledger = ledger
        self._booking = booking
        self._revision = revision
        self._previous = previous
        self._remarks = remarks
        self._links = list(booking.rooms.select_related("stay__reservation"))
        self._reservations = reservations_of(booking)

    def settle_stays(self, *, is_whole: bool) -> None:
        """Its figures can be compared only once all its rooms are booked."""
        self.route()
        if any(link.is_dropped for link in self._links):
            self._charge_fee(ZERO)
        if not is_whole:
            return
        if amounts.why_unpriced(self._revision, self._ledger.currency):
            self._save_commission(ZERO)
            return
        nights = self._sold_nights()
        if (
            not self._previous
            or self._booking.failure
            or _earnings(self._previous) != _earnings(self._revision)
        ):
            self._set_commission(nights)
        city_tax = sum((night.city_tax for night in nights), ZERO)
        checks.remark_on_amounts(self._revision, city_tax, self._ledger.currency, self._remarks)

    def settle_cancellation(self) -> None:
        revision = self._revision
        currency = self._ledger.currency
        fee = round_money(max(revision.cancellation_fee or ZERO, ZERO), currency)
        has_begun = any(link.stay.status not in Stay.RELEASED for link in self._links)
        if revision.unreadable:
            unknown = Phrase("Its amounts cannot be read. Look up at the portal whether there is a fee.")
            self._remarks.add("fee_not_billed", unknown)
            return
        if has_begun or revision.currency.upper() not in ("", currency):
            if fee:
                self._remark_on_fee(Money(fee, revision.currency.upper() or currency))
            return
        if fee:
            self.route()
        self._charge_fee(fee)
        if fee:
            self._save_commission(fee)

    def route(self) -> None:
        """What the portal has collected goes to a folio that the portal pays."""
        parts = _collected_parts(self._revision)
        parts_before = _collected_parts(self._previous) if self._previous else set()
        if self._revision.unreadable and parts and parts_before:
            parts = parts_before
        for reservation in self._reservations if parts or parts_before else ():
            links = [link for link in self._links if link.stay.reservation_id == reservation.pk]
            if all(link.stay.status == Stay.Status.STAYED for link in links):
                continue
            portal = self._portal(reservation)
            folio = folio_for(self._ledger, reservation, portal)
            is_first = folio.covered is None
            covered = {}
            for link in links:
                sold = last_sold(link) or link.stay
                covered[link.stay_id] = CoveredStay(sold.arrival, sold.departure, FIRST_SERVICE_ID)
            folio.covered = msgspec.to_builtins(covered, str_keys=True)
            folio.save(update_fields=["covered"])
            if is_first or parts != parts_before:
                arrange_folio(owner=reservation, folio=folio, payer=portal, parts=parts, user=None)
            others = folios_of(reservation).exclude(pk=folio.pk)
            if is_first and Payment.objects.filter(folio__in=others).exists():
                paid = Phrase("The guest has paid the portal, and their own folio has a payment too.")
                self._remarks.add("paid_twice", paid)

    def _portal(self, reservation: Reservation) -> Company:
        agent = reservation.agent
        if agent and agent.kind == Company.Kind.PORTAL:
            return agent
        return portal_profile(self._booking.portal, self._ledger.hotel)

    def _charge_fee(self, fee: Decimal) -> None:
        """In place of any other fee for giving up these stays."""
        released = [link.stay for link in self._links if link.stay.status in Stay.RELEASED]
        items = (Item.CANCELLATION, Item.NO_SHOW)
        posted = list(Posting.objects.filter(stay__in=released, item__in=items, is_withdrawn=False))
        if sum((posting.amount for posting in posted), ZERO) == fee:
            return
        if standing_lines().filter(posting__in=posted, invoice__isnull=False).exists():
            self._remark_on_fee(self._ledger.money(fee))
            return
        withdraw(self._ledger, posted)
        if fee:
            fees.charge_fees(self._ledger, [fees.stated_fee(released[-1], fee, self._ledger.hotel)])

    def _remark_on_fee(self, fee: Money) -> None:
        unbilled = Phrase(
            "The portal's cancellation fee is {fee}. Bring the bill into line by hand.", fee=fee
        )
        self._remarks.add("fee_not_billed", unbilled)

    def _sold_nights(self) -> list[PricedNight]:
        """Without those that the desk has added."""
        sold = {link.stay_id: last_sold(link) or link.stay for link in self._links}
        nights = Night.objects.filter(stay__in=sold, released_on=None)
        return [
            PricedNight.of(night)
            for night in nights
            if sold[night.stay_id].arrival <= night.date < sold[night.stay_id].departure
        ]

    def _set_commission(self, nights: list[PricedNight]) -> None:
        agent = self._reservations[0].agent
        base = ZERO
        for night in nights:
            net = night.lodging_tax.net(night.lodging_price) + night.board_tax.net(night.board_price)
            base += net if agent and agent.commission_on_net else night.gross
        self._save_commission(round_money(base, self._ledger.currency))

    def _save_commission(self, base: Decimal) -> None:
        """The report goes by a rate, so an amount becomes the rate that gives it."""
        percent = self._revision.commission_percent
        amount = self._revision.commission
        if amount == 0:
            percent = ZERO
        elif amount is not None and base > 0:
            percent = _rate_giving(amount, base, self._ledger.currency)
        if percent is not None:
            rate = round(min(max(percent, ZERO), Decimal(100)), COMMISSION_PLACES)
            Reservation.objects.filter(pk__in=[each.pk for each in self._reservations]).update(
                commission=rate
            )


def _rate_giving(amount: Decimal, base: Decimal, currency: str) -> Decimal:
    """The shortest that does so to the cent, which is usually the one of the contract."""
    exact = amount * 100 / base
    rates = (round(exact, places) for places in range(COMMISSION_PLACES))
    return next((rate for rate in rates if round_money(base * rate / 100, currency) == amount), exact)


def _collected_parts(revision: Revision) -> set[Part]:
    if not revision.portal_collects:
        return set()
    parts = set(Part)
    return parts if amounts.has_collected_city_tax(revision) else parts - {Part.CITY_TAX}


def _earnings(revision: Revision) -> tuple[object, ...]:
    prices = [(room.total, room.nightly_prices) for room in revision.rooms]
    return revision.commission, revision.commission_percent, revision.total, prices
