"""A booking in its guest's words, for pages and mail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from django.db.models import Prefetch
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from billing.deposits import Instalment, deposits_of
from billing.models import Invoice, Payment
from billing.statement import FolioStatement, Statement
from online import formats
from online.guest_balance import Figures
from online.models import Booking
from online.payment_options import Way, card_amount, takes_cards, way_without_card
from reservations.catalogue import catalogue_of
from reservations.models import Night, Stay
from reservations.pricing.conditions import Conditions
from reservations.pricing.policy_terms import Terms
from reservations.pricing.quote import ZERO, Quote, Totals, totals_of
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.taxes import with_taxes
from reservations.sales.cancellation import promised_quote
from resort_core.models import Property


def party_in_words(adults: int, child_ages: Sequence[int]) -> str:
    words = [ngettext("%(count)s adult", "%(count)s adults", adults) % {"count": adults}]
    if count := len(child_ages):
        ages = ", ".join(str(age) for age in child_ages if age >= 0)
        children = ngettext("%(count)s child", "%(count)s children", count) % {"count": count}
        words.append(
            _("%(children)s aged %(ages)s") % {"children": children, "ages": ages} if ages else children
        )
    return ", ".join(words)


def nights_in_words(count: int) -> str:
    return (
        ngettext("%(count)s night", "%(count)s nights", count) % {"count": count} if count else _("Day use")
    )


def cancelling_in_words(
    terms: Terms, arrival: date, quote: Quote, today: date, *, with_amount: bool = True
) -> str:
    carried = terms.carried_fee(quote)
    if carried and carried == terms.fee_on(today, arrival, quote):
        return _carried_fee_in_words(terms, arrival, quote)
    if not Decimal(terms.fee_percent):
        return _("Free cancellation.")
    percent = {"percent": formats.number(terms.fee_percent), "count": terms.fee_nights}
    if 0 < terms.fee_nights < len(quote.nights):
        fee = (
            ngettext(
                "%(percent)s%% of the first night",
                "%(percent)s%% of the first %(count)s nights",
                terms.fee_nights,
            )
            % percent
        )
    else:
        fee = _("%(percent)s%% of the stay") % percent
    if with_amount:
        fee += f" ({formats.money(terms.fee(quote), quote.currency)})"
    if terms.free_days is None or (arrival - today).days < terms.free_days:
        return _("Cancelling costs %(fee)s.") % {"fee": fee}
    last = formats.deadline(arrival - timedelta(terms.free_days))
    return _("Free cancellation until %(day)s, then %(fee)s.") % {"day": last, "fee": fee}


def _carried_fee_in_words(terms: Terms, arrival: date, quote: Quote) -> str:
    carried = terms.carried_fee(quote)
    full = terms.fee(quote)
    now = _("Cancelling costs %(fee)s, as it did before the stay was changed.") % {
        "fee": formats.money(carried, quote.currency)
    }
    if full == carried:
        return now
    later = _("After %(day)s it costs %(fee)s.") % {
        "day": formats.deadline(arrival - timedelta(terms.free_days or 0)),
        "fee": formats.money(full, quote.currency),
    }
    return f"{now} {later}"


def leaving_in_words(terms: Terms, quote: Quote) -> str:
    percent = terms.early_percent or terms.fee_percent
    if not Decimal(percent) or len(quote.nights) < 2:
        return ""
    if terms.early_percent is None:
        return _("The same goes for nights given up by leaving early.")
    return _("Leaving early costs %(percent)s%% of the nights given up.") % {
        "percent": formats.number(percent)
    }


@dataclass(frozen=True)
class Room:
    stay: Stay
    quote: Quote
    hotel: Property

    @property
    def name(self) -> str:
        return formats.own_text(catalogue_of(self.hotel).types[self.stay.room_type_id], self.hotel)

    @property
    def dates(self) -> str:
        return f"{formats.span(self.stay.arrival, self.stay.departure)}, {nights_in_words(self.stay.length)}"

    @property
    def party(self) -> str:
        return party_in_words(self.stay.adults, self.stay.ages)

    @property
    def rate(self) -> str:
        catalogue = catalogue_of(self.hotel)
        names = (catalogue.plans.get(self.stay.plan_id or 0), catalogue.board_name(self.stay.board))
        code = _("code %(code)s") % {"code": self.stay.promotion.upper()} if self._is_promoted else ""
        return ", ".join(
            filter(None, (*(formats.own_text(name, self.hotel) for name in names if name), code))
        )

    @property
    def lines(self) -> list[tuple[str, Decimal]]:
        """Lodging and board are one price to a guest."""
        lines = [
            (
                _("Room and board") if self._has_board else _("Room"),
                sum((night.price for night in self.quote.nights), ZERO),
            )
        ]
        for extra in self.quote.extras:
            amount = extra.price * sum(self.quote.quantities(extra).values())
            lines.append((formats.own_text(extra.name, self.hotel), amount))
        city_tax = sum((night.city_tax for night in self.quote.nights), ZERO)
        return [*lines, (_("City tax"), city_tax)] if city_tax else lines

    @property
    def terms(self) -> Terms:
        return Terms(**self.stay.terms or {})

    @property
    def conditions(self) -> str:
        """An imported stay's are not known."""
        if self.stay.status not in Stay.EXPECTED or not self.stay.plan_id:
            return ""
        cancelling = cancelling_in_words(self.terms, self.stay.arrival, self.quote, self.hotel.business_date)
        return f"{cancelling} {leaving_in_words(self.terms, self.quote)}".strip()

    @property
    def is_released(self) -> bool:
        return self.stay.status in Stay.RELEASED

    @property
    def _is_promoted(self) -> bool:
        stored = self.stay.conditions
        stay_request = StayRequest.of(self.stay)
        promoted = Conditions.from_json(stored).promoted if stored else None
        return bool(promoted and any(promoted.applies(stay_request, day) for day in stay_request.priced_days))

    @property
    def _has_board(self) -> bool:
        return any(night.board_price for night in self.quote.nights)


class Summary:
    def __init__(self, booking: Booking, hotel: Property) -> None:
        self.booking = booking
        self.reservation = booking.reservation
        self.hotel = hotel
        stays = self.reservation.stays.select_related("guest").prefetch_related(
            Prefetch("nights", Night.objects.order_by("id"))
        )
        self.rooms = [
            Room(
                stay,
                with_taxes(
                    promised_quote(stay, list(stay.nights.all()), hotel.currency),
                    StayRequest.of(stay),
                    catalogue_of(hotel),
                ),
                hotel,
            )
            for stay in stays.order_by("id")
        ]

    @property
    def kept(self) -> list[Room]:
        return [room for room in self.rooms if not room.is_released]

    @property
    def expected(self) -> list[Stay]:
        return [room.stay for room in self.rooms if room.stay.status in Stay.EXPECTED]

    def has_dates(self, arrival: date, departure: date) -> bool:
        return all((room.stay.arrival, room.stay.departure) == (arrival, departure) for room in self.kept)

    @property
    def shows_prices(self) -> bool:
        """What an agent or a group pays is not the guest's to see."""
        return not (self.reservation.agent_id or self.reservation.block_id)

    @property
    def totals(self) -> Totals:
        rooms = self.kept if self.booking.confirmed_at else self.rooms
        return totals_of((room.quote for room in rooms), self.hotel.currency)

    @property
    def booked_deposit(self) -> tuple[date, Decimal] | None:
        """By the rooms' terms, all due on the earliest day."""
        due = [
            deposit for room in self.rooms if (deposit := room.terms.deposit(room.stay.arrival, room.quote))
        ]
        return (
            (min(day for day, _amount in due), sum((amount for _day, amount in due), ZERO)) if due else None
        )

    @cached_property
    def _statement(self) -> Statement:
        return Statement(self.reservation, self.hotel)

    @cached_property
    def _own(self) -> list[FolioStatement]:
        guest = self.reservation.guest
        return [statement for statement in self._statement.folios if guest and statement.folio.payer == guest]

    @property
    def _payments(self) -> list[Payment]:
        return [payment for statement in self._own for payment, _left in statement.payments]

    @property
    def paid(self) -> Decimal:
        """Less what has gone back."""
        return sum((payment.amount for payment in self._payments), ZERO)

    @cached_property
    def figures(self) -> Figures:
        return Figures.of(self._payments, fees=self.fees, to_pay=self.to_pay)

    def figures_after_cancelling(self, fees: Mapping[Stay, Decimal]) -> Figures:
        remaining = (room.quote for room in self.kept if room.stay not in fees)
        saved = self.totals.total - totals_of(remaining, self.hotel.currency).total
        return self.figures.after_cancelling(saved=saved, fees=sum(fees.values(), ZERO))

    def by_card(self, wanted: Decimal) -> Decimal | None:
        return card_amount(self.booking, wanted, self.to_pay, self.hotel.currency)

    @property
    def fees(self) -> Decimal:
        lines = (line for statement in self._own for line in statement.lines)
        return sum((line.amount for line in lines if line.is_fee), ZERO)

    @property
    def needs_card(self) -> bool:
        """Whether the rate takes no transfer. It does for an amount that no card can pay."""
        plans = (catalogue_of(self.hotel).plans.get(room.stay.plan_id or 0) for room in self.kept)
        if not any(plan and plan.deposit and plan.deposit.needs_card for plan in plans):
            return False
        return bool(self.by_card(self.deposit.unpaid if self.deposit else self.to_pay))

    @property
    def option_note(self) -> str:
        ends = [stay.option_until for stay in self.expected if stay.option_until]
        if not ends:
            return ""
        until = (
            f"{formats.deadline(min(ends).astimezone(self.hotel.zone).date())}, "
            f"{formats.clock(min(ends), self.hotel)}"
        )
        return _("This is not confirmed yet. We hold it for you until %(until)s.") % {"until": until}

    @property
    def requested(self) -> Decimal:
        """What is left of a payment link's amount."""
        return (
            max(min(self.booking.asked_up_to - self.paid, self.to_pay), ZERO)
            if self.booking.asked_up_to
            else ZERO
        )

    @property
    def to_pay(self) -> Decimal:
        """By the guest, in the end. Negative if they have paid too much."""
        if not self.shows_prices:
            return sum((statement.folio.balance for statement in self._own), ZERO)
        if not self._statement.folios:
            return self._statement.final_balance
        return sum((statement.final_balance for statement in self._own), ZERO)

    @cached_property
    def deposit(self) -> Instalment | None:
        """The next one that is unpaid, unless the guest has no way to pay it ahead."""
        unpaid = (row for row in deposits_of(self.reservation, self.hotel) if row.unpaid)
        deposit = next(unpaid, None) if self.shows_prices else None
        is_beyond_cards = deposit and takes_cards() and not self.by_card(deposit.unpaid)
        if is_beyond_cards and way_without_card(self.to_pay, self.hotel.currency) == Way.HOTEL:
            return None
        return deposit

    @property
    def invoices(self) -> list[Invoice]:
        return [invoice for statement in self._own for invoice, _owed in statement.invoices]

    @property
    def tax_note(self) -> str:
        """Before the arrival every other change of price is mailed, so a total that was not is a tax's."""
        told = self.booking.told
        facts = self.facts
        is_same_stay = [row[:-1] for row in told] == [row[:-1] for row in facts]
        is_coming = len(self.expected) == len(self.kept)
        if told != facts and is_same_stay and is_coming and self.shows_prices and not self.reservation.source:
            return _("The total differs from our confirmation, because a tax has changed since.")
        return ""

    @property
    def facts(self) -> list[list[object]]:
        """What a guest is told of when it changes. Each room's total comes last."""
        return [
            [
                stay.pk,
                stay.room_type_id,
                str(stay.arrival),
                str(stay.departure),
                stay.guests,
                stay.board,
                str(room.quote.total),
            ]
            for room in self.kept
            for stay in [room.stay]
        ]
