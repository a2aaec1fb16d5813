"""Which cells of an XLSX workbook are formatted as money. The library that reads the values does not say."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from lxml import etree

from resort_core.tables.currency_signs import currency_signs, is_currency

# As in [$CHF-807], "Kč" or a bare $. The $ of [$-407] and of the padding _$ shows nothing.
_FORMAT_PART = re.compile(r'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|_.|(.)')
_ADDRESS = re.compile(r"([A-Z]+)(\d+)")

# By the row's number, then by the column's position from 0.
Signs = dict[int, dict[int, str]]


def currencies_by_sheet(archive: ZipFile) -> dict[str, Signs]:
    styles = _money_styles(archive) if "xl/styles.xml" in archive.namelist() else {}
    if not styles:
        return {}
    return {name: _signs_in(archive, part, styles) for name, part in _sheet_parts(archive).items()}


def as_shown(amount: float, sign: str) -> str:
    """Never with three decimals, which could be read as thousands."""
    places = 2 if round(amount, 2) == amount else 6
    return f"{sign} {amount:.{places}f}"


def _money_styles(archive: ZipFile) -> dict[str, str]:
    """The currency's sign by the style's number."""
    formats = {
        each.get("numFmtId"): _sign_in(each.get("formatCode", ""))
        for each in _elements(archive, "xl/styles.xml", "numFmt")
    }
    signs = {}
    for styles in _elements(archive, "xl/styles.xml", "cellXfs"):
        for number, style in enumerate(styles):
            if sign := formats.get(style.get("numFmtId")):
                signs[str(number)] = sign
    return signs


def _sign_in(number_format: str) -> str:
    for bracketed, quoted, letter in _FORMAT_PART.findall(number_format):
        if is_currency(letter):
            return str(letter)
        sign: str = (bracketed or quoted).strip(" .")
        if sign and sign.upper() in currency_signs(""):
            return sign
    return ""


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Each sheet's file in the archive."""
    targets = {
        link.get("Id"): str(PurePosixPath("/xl", link.get("Target", ""))).removeprefix("/")
        for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    parts = {}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        for attribute, link in sheet.items():
            if attribute.endswith("}id"):
                parts[sheet.get("name")] = targets[link]
    return parts


def _signs_in(archive: ZipFile, part: str, styles: dict[str, str]) -> Signs:
    signs: Signs = {}
    number = 0
    # A row or a cell without an address follows the one before it.
    for row in _elements(archive, part, "row"):
        number = int(row.get("r", number + 1))
        place = -1
        for cell in row:
            address = _ADDRESS.fullmatch(cell.get("r", ""))
            place = _position(address[1]) if address else place + 1
            if sign := styles.get(cell.get("s")):
                signs.setdefault(number, {})[place] = sign
    return signs


def _position(letters: str) -> int:
    position = 0
    for letter in letters:
        position = position * 26 + ord(letter) - ord("A") + 1
    return position - 1


def _elements(archive: ZipFile, part: str, tag: str) -> Iterator[Any]:
    with archive.open(part) as file:
        for _, element in etree.iterparse(file, tag=f"{{*}}{tag}", resolve_entities=False):
            yield element
            element.clear()
