from inquiries.models import Inquiry, Offer, Quotation
from reservations.edits import at_the_desk, log, release
from reservations.models import Stay


def end_quotations(inquiry: Inquiry, outcome: Quotation.Outcome) -> None:
    """Those that are open, with the rooms that they hold."""
    if (quotations := inquiry.quotations.filter(outcome="")).exists():
        release_options(list(Offer.objects.filter(quotation__in=quotations)))
        quotations.update(outcome=outcome, remind_at=None)


def release_options(offers: list[Offer]) -> None:
    with at_the_desk() as hotel:
        for stay in Stay.objects.filter(
            reservation__in=[offer.option_id or 0 for offer in offers], status=Stay.Status.OPTION
        ):
            release(stay, Stay.Status.EXPIRED, hotel)
            log(stay.reservation, f"The option for {stay} ended with its offer", user=None)
