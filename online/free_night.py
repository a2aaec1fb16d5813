"""Whether one more night would cost a visitor nothing, by a special such as seven nights for six."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from online.room_search import Pick, RoomOffer, Search, Shop


def search_with_free_night(shop: Shop, search: Search, offers: Sequence[RoomOffer]) -> Search | None:
    """For one room, if any type can be had so. The shop must reach a day beyond the departure."""
    if len(search.parties) > 1:
        return None
    longer = replace(search, departure=search.departure + date.resolution)
    for offer in offers:
        plan, [price, *_] = offer.plans[0]
        promised = price.proposal.conditions.specials.promised
        if not any(special.nights and len(longer.nights) % special.nights == 0 for special in promised):
            continue
        pick = Pick(offer.room_type.pk, plan.pk, price.proposal.stay_request.board)
        dearer = shop.price(longer, search.parties[0], pick)
        if dearer and dearer.room_and_board <= price.room_and_board:
            return longer
    return None
