"""What specials have done to a price, in a guest's words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from online.translations import own_text
from reservations.pricing.special_savings import SpecialInPrice
from resort_core import guest_formats
from resort_core.models import Property


def savings_in_words(specials: Iterable[SpecialInPrice], hotel: Property) -> str:
    sentences = []
    for special in specials:
        values = {
            "name": own_text(special.name, hotel),
            "amount": guest_formats.money(special.size, hotel.currency),
        }
        if special.is_surcharge:
            sentences.append(_("%(name)s: the price includes a surcharge of %(amount)s.") % values)
        else:
            sentences.append(_("%(name)s: you save %(amount)s.") % values)
    return " ".join(sentences)
