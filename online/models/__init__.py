from online.models.bookings import Booking, Notice
from online.models.cards import AccountCheck, CardDispute, CardPayment, CardRefund
from online.models.site import LetterWording, Picture, SiteSettings, Tally

__all__ = [
    "AccountCheck",
    "Booking",
    "CardDispute",
    "CardPayment",
    "CardRefund",
    "LetterWording",
    "Notice",
    "Picture",
    "SiteSettings",
    "Tally",
]
