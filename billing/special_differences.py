"""The lines by which a special is taken back for nights that keep their price."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from django.db.models import QuerySet

from billing.models import Item, Line, Posting
from billing.night_postings import line_for
from reservations.models import Stay
from reservations.sales.specials_taken_back import Amounts, SpecialsTakenBack

# Their postings are numbered from here, above those of a promotion code.
_FIRST_NUMBER = 1000


def charged_so_far(stay: Stay) -> Amounts:
    """What was waived counts too, so that it is not asked for again."""
    lines = Line.objects.filter(posting__in=_postings(stay), item=Item.SPECIAL_ENDED).select_related(
        "posting"
    )
    amounts: Amounts = defaultdict(Decimal)
    for posting, kind in {line.posting: line.kind for line in lines}.items():
        assert posting is not None
        amounts[kind, posting.tax] += posting.amount
    return amounts


def difference_lines(stay: Stay, lost: SpecialsTakenBack, today: date) -> list[Line]:
    """One for each kind of charge and tax rate."""
    if not lost.to_charge:
        return []
    last_number = max((posting.extra for posting in _postings(stay)), default=_FIRST_NUMBER)
    lines = []
    for number, ((kind, tax), amount) in enumerate(lost.to_charge.items(), start=last_number + 1):
        # Like an early-departure fee for that night, it is withdrawn if the stay reaches it after all.
        line = line_for(stay, lost.needed_night, Item.EARLY_DEPARTURE, kind, amount, tax, extra=number)
        line.item = Item.SPECIAL_ENDED
        line.text = lost.names[0] if lost.names else ""
        line.date = today
        lines.append(line)
    return lines


def _postings(stay: Stay) -> QuerySet[Posting]:
    return Posting.objects.filter(
        stay=stay, item=Item.EARLY_DEPARTURE, extra__gt=_FIRST_NUMBER, is_withdrawn=False
    )
