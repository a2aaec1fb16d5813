"""Writing XML in which whatever is empty is left out."""

from decimal import Decimal

from lxml import etree

from resort_core.text import xml_text

Element = etree._Element
Part = Element | str | None


def element(tag: str, *parts: Part, **attributes: str) -> Element | None:
    """Of one text, or of children. None if nothing is in it."""
    made = etree.Element(tag, attributes)
    for part in parts:
        if isinstance(part, str):
            made.text = xml_text(part)
        elif part is not None:
            made.append(part)
    return made if made.text or len(made) else None


def document(root: Element, *parts: Element | None) -> bytes:
    root.extend([part for part in parts if part is not None])
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def two_places(amount: Decimal) -> str:
    """Never "-0.00"."""
    return f"{amount:z.2f}"
