"""Calendar months, quarters and years."""

from datetime import date

from resort_core.calendar_periods import recent_months, this_and_last


def test_months_and_quarters_are_offered():
    periods = this_and_last(date(2024, 3, 31), "month", "quarter", "year")
    assert periods["Last month"] == (date(2024, 2, 1), date(2024, 2, 29))
    assert periods["This quarter"] == (date(2024, 1, 1), date(2024, 3, 31))
    assert periods["Last quarter"] == (date(2023, 10, 1), date(2023, 12, 31))
    assert periods["Last year"] == (date(2023, 1, 1), date(2023, 12, 31))


def test_recent_months_reach_into_last_year():
    assert list(recent_months(date(2025, 1, 31), 2).items()) == [
        ("Dec 2024", (date(2024, 12, 1), date(2024, 12, 31))),
        ("Jan 2025", (date(2025, 1, 1), date(2025, 1, 31))),
    ]
