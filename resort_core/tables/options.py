"""What the user can say about how a file is read."""

from dataclasses import dataclass, field, fields

from resort_core.personal_data_in_json import Code

DATE_ORDERS = {"dmy": "Day first (31/12/2024)", "mdy": "Month first (12/31/2024)"}
DECIMAL_MARKS = {"point": "Point (1,234.50)", "comma": "Comma (1.234,50)"}
REPEATS = {
    "rooms": "Each is a room of one booking",
    "total": "Each is a room, and repeats the whole booking's price: share it out by nights",
    "parts": "They are parts of one stay: add up the amounts",
    "once": "They repeat one stay: take the first",
}
LOOK_ALIKES = {"same": "They are the same bookings: leave them out", "other": "They are other bookings"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Windows, Western European",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "utf-16": "Unicode text (UTF-16)",
}


@dataclass(frozen=True)
class Options:
    """What the user has said about a file. Whatever is left empty is worked out, or asked for."""

    # Our column's name -> the file's heading; an empty heading switches the column off.
    columns: dict[Code, str] = field(default_factory=dict)
    # Our column's name -> the file's value -> what it stands for.
    values: dict[Code, dict[str, Code]] = field(default_factory=dict)
    date_order: Code = ""
    decimal_mark: Code = ""
    encoding: Code = ""
    sheet: str = ""
    hotel: str = ""
    source: str = ""
    # What rows with the same reference are.
    repeats: Code = ""
    # What rows are that have the guest and the dates of a booking from another source.
    look_alikes: Code = ""
    skip_bad_rows: bool = False


# The options that are one plain value, and have the same name as a flag and as a form field.
PLAIN_OPTIONS = tuple(option.name for option in fields(Options) if option.name not in ("columns", "values"))
