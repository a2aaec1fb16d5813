"""In which row of the city tax return each guest of a billed night stands, after all corrections."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from django.db.models import Sum

from billing.models import Item, Posting
from reservations.pricing.city_tax import NO_TAX, CityTaxCount, reason_row
from reservations.pricing.quote import ZERO
from resort_core.money import apportion

# The tax was posted, and then reversed or exempted without a reason from the list. This key is stored.
WAIVED = "waived"


@dataclass
class BilledCityTax:
    """One night's, wherever its lines have gone. An amount off stands for that share of those who pay."""

    payers: int = 0
    posted: Decimal = ZERO
    left: Decimal = ZERO
    # By the reason's id.
    exempted: dict[int, Decimal] = field(default_factory=dict)

    @property
    def taxed(self) -> int:
        return round(self.payers * self.left / self.posted) if self.left > 0 else 0

    def rows(self, count: CityTaxCount | None) -> Counter[str]:
        """Without a count, only the rows of those who were exempted for a reason are known."""
        rows = Counter(count.rows if count else {})
        if not self.posted:
            if count:
                # Such as a percentage of a free night.
                rows[NO_TAX] += rows.pop(count.tariff.row, 0)
            return rows
        waived = max(self.posted - self.left - sum(self.exempted.values()), ZERO)
        *exempt, others = apportion(self.payers - self.taxed, [*self.exempted.values(), waived])
        rows.update(dict(zip(map(reason_row, self.exempted), exempt, strict=True)))
        if count:
            rows[count.tariff.row] = self.taxed
            rows[WAIVED] = others
        return rows


def billed_city_tax(stay_ids: Sequence[int]) -> dict[tuple[int, date], BilledCityTax]:
    """By stay and night. A night without city tax has an empty one."""
    nights: dict[tuple[int, date], BilledCityTax] = defaultdict(BilledCityTax)
    postings = Posting.objects.filter(stay__in=stay_ids, item=Item.CITY_TAX, is_withdrawn=False)
    by_reason = postings.values_list("stay", "date", "guests", "amount", "lines__exemption")
    sums = by_reason.annotate(left=Sum("lines__amount", default=0)).order_by("lines__exemption")
    for stay_id, night, payers, posted, exemption_id, amount in sums:
        billed = nights[stay_id, night]
        billed.payers = payers
        billed.posted = posted
        billed.left += amount
        if exemption_id and amount < 0:
            billed.exempted[exemption_id] = -amount
    return nights
