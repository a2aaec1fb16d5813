"""Columns that more than one layout has."""

from resort.core.countries import country_names, country_spellings, language_names, language_spellings
from resort.core.tables.layout import Choices, Column, Kind

ARRIVAL = Column("arrival", Kind.DATE, "arrival date,check-in,check-in date,anreise,arrivo", required=True)
DEPARTURE = Column(
    "departure", Kind.DATE, "departure date,check-out,check-out date,abreise,partenza", required=True
)
ADULTS = Column("adults", Kind.COUNT, "# of adults,erwachsene,adulti", limit=999)
EMAIL = Column("email", Kind.TEXT, "email address,guest email", limit=254)
PHONE = Column("phone", Kind.TEXT, "phone number,telephone,guest phone,mobile,telefon,telefono", limit=50)
COUNTRY = Column(
    "country",
    Kind.CHOICE,
    "guest country,booker country,nationality,land,paese,nazione",
    choices=lambda: Choices(country_names(), country_spellings(), lenient=True),
)
LANGUAGE = Column(
    "language",
    Kind.CHOICE,
    "sprache,lingua",
    choices=lambda: Choices(language_names(), language_spellings(), lenient=True),
)
