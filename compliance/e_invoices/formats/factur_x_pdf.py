"""Factur-X, which is also ZUGFeRD: the printed invoice as PDF/A-3b, with its XML attached.

Nothing here reads the clock, so the same invoice gives the same bytes. Import this only to use it.
"""

import struct
from datetime import UTC, date, datetime, time
from functools import cache
from io import BytesIO

from django.template.loader import render_to_string
from PIL import ImageCms
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)

from resort_core.text import xml_text

_ATTACHMENT = "factur-x.xml"


def factur_x_pdf(pdf: bytes, xml: bytes, *, title: str, author: str, issued_on: date) -> bytes:
    """The PDF must embed its fonts, and use no colours but RGB and grey."""
    issued_at = datetime.combine(issued_on, time(), UTC)
    writer = PdfWriter(clone_from=BytesIO(pdf))
    writer.pdf_header = "%PDF-1.7"
    _attach(writer, xml, issued_at)
    _name_colour_space(writer)
    _describe(writer, title=xml_text(title), author=xml_text(author), issued_at=issued_at)
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def _attach(writer: PdfWriter, xml: bytes, issued_at: datetime) -> None:
    attached = writer.add_attachment(_ATTACHMENT, xml)
    attached.alternative_name = TextStringObject(_ATTACHMENT)
    attached.description = TextStringObject("Factur-X invoice")
    attached.subtype = NameObject("/text/xml")
    attached.modification_date = issued_at
    attached.size = NumberObject(len(xml))
    # It is the same invoice in another form.
    attached.associated_file_relationship = NameObject("/Alternative")
    writer.root_object[NameObject("/AF")] = ArrayObject([attached.pdf_object.indirect_reference])


def _name_colour_space(writer: PdfWriter) -> None:
    profile = StreamObject()
    profile.set_data(_srgb_profile())
    profile[NameObject("/N")] = NumberObject(3)
    intent = {
        NameObject("/Type"): NameObject("/OutputIntent"),
        NameObject("/S"): NameObject("/GTS_PDFA1"),
        NameObject("/OutputConditionIdentifier"): TextStringObject("sRGB IEC61966-2.1"),
        NameObject("/DestOutputProfile"): writer._add_object(profile),
    }
    writer.root_object[NameObject("/OutputIntents")] = ArrayObject([DictionaryObject(intent)])


@cache
def _srgb_profile() -> bytes:
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # These twelve bytes say when it was made, which would differ from process to process.
    return profile[:24] + struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + profile[36:]


def _describe(writer: PdfWriter, *, title: str, author: str, issued_at: datetime) -> None:
    """PDF/A wants the two kinds of metadata to agree."""
    writer.metadata = {"/Title": title, "/Author": author}
    values = {"title": title, "author": author, "issued_at": issued_at.isoformat(), "file": _ATTACHMENT}
    writer.xmp_metadata = render_to_string("compliance/e_invoices/factur_x_metadata.xml", values).encode()
    metadata = writer.root_object["/Metadata"]
    assert isinstance(metadata, StreamObject)
    metadata[NameObject("/Type")] = NameObject("/Metadata")
    metadata[NameObject("/Subtype")] = NameObject("/XML")
