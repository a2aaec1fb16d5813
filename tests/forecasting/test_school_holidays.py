from datetime import date

import holidays
import numpy as np
import pandas as pd
import pytest

from forecasting.forecast_input import nights_of_rows, stored_history
from forecasting.methods.booking_history import History
from forecasting.methods.home_regions import INHABITANTS, home_of
from forecasting.methods.school_holidays import school_holidays, school_holidays_remark, share_on_holiday
from reservations.imports.stay_row import StayRow
from reservations.models import Guest
from resort_core.models import Property
from tests.support.files import TODAY, day, stay


def on(text, homes):
    """The share for the night before that day."""
    return share_on_holiday(homes, pd.DatetimeIndex([text]) - pd.Timedelta(days=1))[0]


def guest_from(country, arrival=-10, **more):
    return StayRow(0, "", day(arrival), day(arrival + 2), booked_on=day(-30), country=country, **more)


def history_of(rows, country="IT"):
    return History.as_of(nights_of_rows(rows), origin=TODAY, rooms=12, country=country)


def test_a_night_counts_if_the_next_day_is_free():
    # Bavaria's summer holidays of 2025 ran from Friday 1 August to Monday 15 September.
    days = ["2025-07-31", "2025-08-01", "2025-09-15", "2025-09-16"]
    assert [on(text, {"DE-BY": 1}) for text in days] == [0, 1, 1, 0]


def test_a_break_has_its_weekends():
    # The table gives Monday 3 to Friday 7 November.
    days = pd.date_range("2025-10-31", "2025-11-10").astype(str)
    assert [on(text, {"DE-BY": 1}) for text in days] == [0, *[1] * 9, 0]


def test_a_country_is_spread_by_population_and_one_without_a_calendar_adds_nothing():
    # Only Bavaria, with about a sixth of the people, was still on holiday.
    assert on("2025-09-15", {"DE": 0.5, "IT": 0.3, "BG": 0.2}) == pytest.approx(0.5 / 6, abs=0.01)


@pytest.mark.parametrize("country", INHABITANTS)
def test_no_year_looks_like_one_without_holidays(country):
    nights = pd.date_range("2008-12-31", "2036-12-30")
    years = (nights + pd.Timedelta(days=1)).year
    for region in INHABITANTS[country]:
        off = pd.Series(share_on_holiday({f"{country}-{region}": 1}, nights))
        assert off.groupby(years).sum().between(75, 140).all(), region
    assert all(on(f"{year}-12-27", {country: 1}) > 0.99 for year in range(2009, 2037))


def test_half_a_table_keeps_its_own_dates_and_borrows_the_rest():
    years = range(2026, 2060)
    table = holidays.country_holidays("DE", "NW", years, categories=holidays.SCHOOL)
    last_year = max(table).year
    assert all(on(str(each), {"DE-NW": 1}) for each in table if each.year == last_year)
    october = pd.date_range(date(last_year, 10, 1), periods=35)
    assert share_on_holiday({"DE-NW": 1}, october).sum() >= 12


def test_a_borrowed_easter_break_follows_easter():
    # Austria's table begins in 2021, when Easter was on 4 April. In 2019 it was on 21 April.
    assert [on(text, {"AT-9": 1}) for text in ("2019-04-02", "2019-04-17")] == [0, 1]


@pytest.mark.parametrize(
    ("country", "address", "home"),
    [
        ("DE", "Marienplatz 8\n80331 München", "DE-BY"),
        ("DE", "Altmarkt 1, D-01067 Dresden", "DE-SN"),
        ("DE", "Aachener Straße 1253, Köln", "DE"),
        ("DE", "00000", "DE"),
        ("AT", "Dorf 1021, 6020 Innsbruck", "AT-7"),
        ("NL", "Markt 1, 6211CK Maastricht", "NL-Zuid"),
        ("BE", "Grote Markt 1, 2000 Antwerpen", "BE-Flemish"),
        ("IT", "Via Roma 1, 39100 Bolzano", "IT"),
        ("", "80331 München", ""),
    ],
)
def test_the_postcode_tells_the_region(country, address, home):
    assert home_of(country, address) == home


def test_only_guests_who_have_arrived_count():
    arrived = [guest_from("DE"), guest_from("IT"), guest_from("")]

    def with_others_from(country):
        cancelled = guest_from(country, status="cancelled", cancelled_on=day(-12))
        return history_of([*arrived, cancelled, guest_from(country, arrival=1)])

    assert with_others_from("NL").homes == {"DE": 0.5, "IT": 0.5}
    assert np.array_equal(school_holidays(with_others_from("NL")), school_holidays(with_others_from("FR")))
    assert school_holidays(with_others_from("NL")).max() == pytest.approx(0.5)


def test_the_note_says_whose_holidays_count():
    guests = [guest_from(country) for country in ("AT", "DE", "DE", "IT")]
    assert str(school_holidays_remark(history_of(guests))) == (
        "School holidays count for the 75% of guests who come from Germany and Austria."
    )
    assert school_holidays_remark(history_of([guest_from("IT")], "AT")) is None


@pytest.mark.parametrize("rows", [[], [guest_from("")]])
def test_without_countries_the_hotels_own_counts(rows):
    history = history_of(rows, "AT")
    assert np.array_equal(school_holidays(history), share_on_holiday({"AT": 1}, history.dates))
    assert "Austria" in str(school_holidays_remark(history))
    assert not school_holidays(history_of(rows, "")).any()


def test_the_database_gives_the_files_countries_and_the_addresses_regions(load):
    load(
        [
            stay("1", -9, 3, country="DE", guest_name="Anna Huber"),
            stay("2", -9, 1, country="NL"),
            stay("3", 4, 2, country="FR"),
        ]
    )
    assert stored_history(Property.current()).homes == {"DE": 0.75, "NL": 0.25}
    Guest.objects.filter(name="Anna Huber").update(address="Marienplatz 8, 80331 München")
    assert stored_history(Property.current()).homes == {"DE-BY": 0.75, "NL": 0.25}
