"""Converters for `path()`."""

from datetime import date

from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR


class DayConverter:
    """A date in an address."""

    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        day = date.fromisoformat(value)
        if not FIRST_YEAR <= day.year <= LAST_YEAR:
            raise ValueError(value)
        return day

    def to_url(self, value: date) -> str:
        return str(value)
