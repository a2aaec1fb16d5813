"""The events that only workflows record."""

from billing.audit_events import FolioEvent
from resort_core.audit_event_base import AuditEvent
from resort_core.money import Money
from resort_core.phrases import Fact, Phrase, Sentences


class LostDiscount(Fact):
    """A stay has become shorter than its promotion code needs."""

    code: str
    min_stay: int
    discount: Money
    # The part of it that is in the stay's new price, and whether a rest is charged besides.
    repriced: Money | None = None
    has_rest: bool = False

    def phrase(self) -> Phrase:
        lost = Phrase(
            "The code {code} needs {min_stay} nights, so its discount of {discount} is taken back.",
            code=self.code,
            min_stay=self.min_stay,
            discount=self.discount,
        )
        return _with_part_in_total(lost, self.repriced, has_rest=self.has_rest)


class LostSpecials(Fact):
    """A stay has become too short for a special, or short enough for a surcharge."""

    names: list[str]
    amount: Money
    # The part of it that is in the stay's new price.
    repriced: Money | None = None

    def phrase(self) -> Phrase:
        lost = Phrase(
            "By the terms of {names}, the nights that remain cost {amount} more.",
            names=[f"“{name}”" for name in self.names],
            amount=self.amount,
        )
        return _with_part_in_total(lost, self.repriced, has_rest=self.repriced != self.amount)


def _with_part_in_total(lost: Phrase, repriced: Money | None, *, has_rest: bool) -> Phrase:
    if repriced is None:
        return lost
    if has_rest:
        return Phrase("{lost} The new total includes {part} of that.", lost=lost, part=repriced)
    return Phrase("{lost} The new total includes that.", lost=lost)


class CostNotice(Fact):
    """What a change costs besides its price, as the clerk is told."""

    fee: Money | None = None
    lost_discount: LostDiscount | None = None
    carried_fee: Money | None = None
    lost_specials: LostSpecials | None = None

    def sentences(self) -> list[Phrase]:
        sentences = []
        if self.fee:
            sentences.append(Phrase("By its terms, the nights given up cost a fee of {fee}.", fee=self.fee))
        if self.lost_specials:
            sentences.append(self.lost_specials.phrase())
        if self.lost_discount:
            sentences.append(self.lost_discount.phrase())
        if self.carried_fee:
            sentences.append(Phrase("Cancelling will still cost at least {fee}.", fee=self.carried_fee))
        return sentences

    def phrase(self) -> Phrase:
        return Phrase("{costs}", costs=Sentences(self.sentences()))


class ChangeCostsCharged(AuditEvent):
    costs: CostNotice
    wording = "{costs}"


class ChangeCostsWaived(AuditEvent):
    costs: CostNotice
    wording = "Waived: {costs}"


class LeftOwing(FolioEvent):
    balance: Money
    wording = "left owing {balance}"


class PickupsLeftAsBooked(AuditEvent):
    wording = "Its pickups stay as they were booked"


class GuestDataExported(AuditEvent):
    wording = "Data exported"


class SoldByPortal(AuditEvent):
    portal: str
    wording = "Sold by {portal}"


class RecognisedAsPortals(AuditEvent):
    portal: str
    wording = "Stands for a booking of {portal}"


class ChangedAtPortal(AuditEvent):
    portal: str
    wording = "Changed at {portal}"


class CancelledAtPortal(AuditEvent):
    portal: str
    wording = "Cancelled at {portal}"


class PortalBookingDismissed(AuditEvent):
    wording = "Dismissed"
