"""Columns that more than one layout has."""

from resort_core.countries import (
    country_names,
    country_spellings,
    language_names,
    language_spellings,
    rare_country,
)
from resort_core.tables.layout import Choices, Column, Kind

ARRIVAL = Column(
    "arrival",
    Kind.DATE,
    "arrival date,check-in,check-in date,anreise,anreisedatum,ankunft,arrivo,data arrivo,data di arrivo,"
    "arrivée,date d'arrivée,llegada,fecha de llegada,entrada,fecha de entrada,chegada,aankomst,inchecken",
    required=True,
)
DEPARTURE = Column(
    "departure",
    Kind.DATE,
    "departure date,check-out,check-out date,abreise,abreisedatum,partenza,data partenza,data di partenza,"
    "départ,date de départ,salida,fecha de salida,saída,partida,vertrek,uitchecken",
    required=True,
)
ADULTS = Column(
    "adults", Kind.COUNT, "# of adults,erwachsene,erw,adulti,adultes,adultos,volwassenen", limit=999
)
EMAIL = Column("email", Kind.TEXT, "email address,guest email,e-mail-adresse,mail,courriel,correo", limit=254)
PHONE = Column(
    "phone",
    Kind.TEXT,
    "phone number,telephone,guest phone,mobile,tel,telefon,telefonnummer,handy,telefono,cellulare,telefoon",
    limit=50,
)
COUNTRY = Column(
    "country",
    Kind.CHOICE,
    "guest country,booker country,country code,nationality,land,herkunftsland,nationalität,staat,"
    "staatsangehörigkeit,paese,nazione,nazionalità,cittadinanza,pays,nationalité,país,nacionalidad",
    choices=lambda: Choices(country_names(), country_spellings(), lenient=True, look_further=rare_country),
    guesses="stato",
)
LANGUAGE = Column(
    "language",
    Kind.CHOICE,
    "sprache,lingua,langue,idioma,taal",
    choices=lambda: Choices(language_names(), language_spellings(), lenient=True),
)
