"""Which overbooking limit is suggested. Plain Python, because its page uses it."""

from dataclasses import dataclass, field

# A cancellation is late within so many days of the night.
LATE_DAYS = 7
# The share of a type's rooms that was on the books by then, on the nights that are learnt from.
NEARLY_FULL = 0.9
FEWEST_NIGHTS = 20
# The highest limit whose risk is worked out.
HIGHEST_LIMIT = 10
# The share of the nights sold up to the limit on which a guest may lack a room of their type.
ACCEPTED_RISK = 0.1


@dataclass(frozen=True)
class OverbookingRisk:
    type_id: int
    # The past nights on which the type was nearly full.
    nights: int = 0
    # On such a night, the rooms that fall through late, and those of them that are not booked again.
    lost: float = 0
    freed: float = 0
    # For each limit from 1 on: the chance that a night sold up to it has more guests than rooms.
    risks: list[float] = field(default_factory=list)

    @property
    def suggested_limit(self) -> int | None:
        if self.nights < FEWEST_NIGHTS:
            return None
        return sum(risk <= ACCEPTED_RISK for risk in self.risks)

    def risk_of(self, limit: int) -> float:
        """Above the highest limit, the risk is at least this."""
        return self.risks[min(limit, len(self.risks)) - 1] if limit else 0
