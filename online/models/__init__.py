from online.models.bookings import Booking, Notice
from online.models.cards import CardPayment, CardRefund
from online.models.site import LetterWording, Picture, SiteSettings, Tally

__all__ = [
    "Booking",
    "CardPayment",
    "CardRefund",
    "LetterWording",
    "Notice",
    "Picture",
    "SiteSettings",
    "Tally",
]
