"""Why something is recommended, in one sentence that is made when it is shown."""

from collections.abc import Sequence

from forecasting.methods.prices.proposals import Reason
from forecasting.models import Recommendation
from resort_core.phrases import Phrase, Plural


def reason_of(recommendations: Sequence[Recommendation]) -> Phrase:
    """They share a reason and a room type. The figures are those of an average night."""
    nights = len(recommendations)
    free = round(sum(each.free for each in recommendations) / nights)
    demand = round(sum(each.demand for each in recommendations) / nights)
    rooms = Phrase(Plural("{count:,} room free", "{count:,} rooms free"), count=free)
    if nights > 1:
        rooms = Phrase("{rooms} a night", rooms=rooms)
    books = Phrase("{rooms}, and demand for about {demand:,} expected", rooms=rooms, demand=demand)
    match Reason(recommendations[0].reason):
        case Reason.FILLING:
            return Phrase("More likely to sell out than similar nights: {books}.", books=books)
        case Reason.SLOW:
            return Phrase("Less likely to sell out than similar nights: {books}.", books=books)
        case Reason.BACK_TO_LIST:
            return Phrase("Demand no longer bears out the earlier change: {books}.", books=books)
        case Reason.BLOCKS_LONGER_STAYS:
            return Phrase("Short stays that begin then would take the rooms that longer stays need.")
        case Reason.ROOM_FOR_SHORT_STAYS:
            return Phrase("There is room for short stays again.")
