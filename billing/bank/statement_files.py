"""From an uploaded file to its statements: one camt.053 file, a ZIP of them, or a table."""

import tempfile
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

from billing.bank import entries
from billing.bank.camt import read_camt
from billing.bank.entries import StatementFile, check_entry_count
from billing.bank.statement_table import read_statement_table
from resort_core.refusals import Refusal
from resort_core.tables.options import Options

_BEFORE_XML = b"\xef\xbb\xbf \t\r\n"
# A workbook is a ZIP too, and has one of these.
_OF_WORKBOOKS = {"[Content_Types].xml", "mimetype"}


def read_statements(data: bytes, options: Options, currency: str) -> list[StatementFile]:
    if len(data) > entries.MAX_FILE_BYTES:
        raise _too_large(entries.MAX_FILE_BYTES)
    text = data.lstrip(_BEFORE_XML)
    if text.startswith(b"<"):
        return [read_camt(text)]
    if text.startswith((b"%PDF", b":20:", b"{1:")):
        raise Refusal(
            "statement_in_other_format",
            "PDF and MT940 statements cannot be read. Export it from the bank as camt.053, CSV or Excel.",
        )
    if data.startswith(b"PK") and (files := _read_zip(data)):
        return files
    with tempfile.NamedTemporaryFile() as copy:
        copy.write(data)
        copy.flush()
        return [read_statement_table(Path(copy.name), options, currency)]


def _read_zip(data: bytes) -> list[StatementFile]:
    """None for a workbook."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > entries.MAX_UNPACKED_BYTES:
                raise _too_large(entries.MAX_UNPACKED_BYTES)
            return [] if _OF_WORKBOOKS & set(archive.namelist()) else _read_members(archive)
    # A password shows as a RuntimeError.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refusal("statement_zip_unreadable", "The ZIP file is damaged, or has a password.") from None


def _read_members(archive: zipfile.ZipFile) -> list[StatementFile]:
    # macOS adds a hidden twin to each file.
    names = [name for name in archive.namelist() if not Path(name).name.startswith(".")]
    names = sorted(name for name in names if name.lower().endswith((".xml", ".c53")))
    if not 0 < len(names) <= entries.MAX_FILES:
        raise Refusal(
            "statement_zip_contents",
            "A ZIP file must hold from 1 to {most:,} camt.053 files, whose names end in .xml.",
            most=entries.MAX_FILES,
        )
    files = []
    count = 0
    for name in names:
        try:
            file = read_camt(archive.read(name).lstrip(_BEFORE_XML))
        except Refusal as refusal:
            raise Refusal("statement_in_zip", "{name}: {cause}", name=name[:100], cause=refusal) from None
        files.append(file)
        count += len(file.entries)
        check_entry_count(count)
    return files


def _too_large(most: int) -> Refusal:
    return Refusal(
        "statement_too_large",
        "The statement is over the limit of {most} MB. Export a shorter period.",
        most=most // 10**6,
    )
