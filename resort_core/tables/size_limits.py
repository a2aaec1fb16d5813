"""How large a file may be, packed and unpacked, and how many rows and columns it may have."""

import zipfile

from resort_core.refusals import Refusal

MAX_FILE_BYTES = 150_000_000
MAX_UNPACKED_BYTES = 10 * MAX_FILE_BYTES
MAX_ROWS = 2_000_000
MAX_COLUMNS = 500


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(
            "table_file_too_large",
            "The file is over the limit of {most} MB. Split it, say by year.",
            most=MAX_FILE_BYTES // 10**6,
        )
    if size == 0:
        raise Refusal("table_file_empty", "The file is empty.")


def check_unpacked_size(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Refusal(
            "workbook_too_large",
            "The workbook unpacks to over {most:,} MB.",
            most=MAX_UNPACKED_BYTES // 10**6,
        )
