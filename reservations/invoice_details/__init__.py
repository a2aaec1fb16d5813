"""What an e-invoice says of its seller and its buyer: address, tax numbers and a person's names.

Profiles and the invoice settings store an address as one text, and a name as one text. Their parts are
read from those, so that no two columns can disagree. It imports only `resort_core`.
"""

from resort_core.duties import Duty
from resort_core.models import Property


def has_e_invoices(hotel: Property) -> bool:
    """Without them, an address and a tax number are free text."""
    return hotel.has(Duty.FATTURAPA, Duty.FACTUR_X)
