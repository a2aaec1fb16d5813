"""The ROSS1000 format, version 3. The order of the records' fields is that of the elements."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from lxml import etree

from resort_core.text import xml_text

PLACE_LENGTH = 30
_PRODUCT = "Resort"


class Arrival(NamedTuple):
    """What is not known is written as an empty element."""

    idswh: str
    tipoalloggiato: str
    idcapo: str
    sesso: str
    cittadinanza: str
    statoresidenza: str
    luogoresidenza: str
    datanascita: date
    statonascita: str
    comunenascita: str
    tipoturismo: str
    mezzotrasporto: str
    canaleprenotazione: str
    titolostudio: str = ""
    professione: str = ""
    esenzioneimposta: str = ""


class SentGuest(NamedTuple):
    """How a departure or a removal names its arrival."""

    idswh: str
    tipoalloggiato: str
    arrivo: date


class House(NamedTuple):
    apertura: bool
    camereoccupate: int
    cameredisponibili: int
    lettidisponibili: int


class FileDay(NamedTuple):
    day: date
    house: House
    # Each head before their members.
    arrivals: Sequence[Arrival]
    departures: Sequence[SentGuest]
    removals: Sequence[SentGuest]


def ross1000_xml(hotel_code: str, days: Iterable[FileDay]) -> bytes:
    root = etree.Element("movimenti")
    _add_value(root, "codice", hotel_code)
    _add_value(root, "prodotto", _PRODUCT)
    for day in days:
        movement = etree.SubElement(root, "movimento")
        _add_value(movement, "data", day.day)
        _add_record(movement, "struttura", day.house)
        for list_tag, tag, records in (
            ("arrivi", "arrivo", day.arrivals),
            ("partenze", "partenza", day.departures),
            ("rettifiche", "eliminazione", day.removals),
        ):
            if records:
                listed = etree.SubElement(movement, list_tag)
                for record in records:
                    _add_record(listed, tag, record)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add_record(parent: etree._Element, tag: str, record: Arrival | SentGuest | House) -> None:
    element = etree.SubElement(parent, tag)
    for name, value in record._asdict().items():
        _add_value(element, name, value)


def _add_value(parent: etree._Element, tag: str, value: str | int | date) -> None:
    if isinstance(value, bool):
        text = "SI" if value else "NO"
    elif isinstance(value, date):
        text = f"{value:%Y%m%d}"
    else:
        text = str(value)
    # Only a foreign town is free text.
    etree.SubElement(parent, tag).text = (text if text.isalnum() else xml_text(text)) or None
