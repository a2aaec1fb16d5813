from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from django.utils import timezone, translation

from resort_core import guest_formats
from resort_core.dates import Span
from resort_core.money import Money
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal

FIRST = date(2026, 9, 4)
LAST = date(2026, 9, 7)
STAFF = "en-gb"


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        (STAFF, "−€1,234.50 | Fri 4 Sep to Mon 7 Sep 2026 | 7.5"),
        (None, "−€1,234.50 | Fri 4 Sep to Mon 7 Sep 2026 | 7.5"),
        ("en", "-€1,234.50 | Fri 4 Sept – Mon 7 Sept 2026 | 7.5"),
        ("de", "-1.234,50\xa0€ | Fr., 4. Sept. – Mo., 7. Sept. 2026 | 7,5"),
        ("it", "-1.234,50\xa0€ | ven 4 set – lun 7 set 2026 | 7,5"),
    ],
)
def test_one_refusal_is_shown_to_each_reader_in_their_formats(language, shown):
    amount = Money(Decimal("-1234.5"), "EUR")
    refusal = Refusal("test", "{a} | {b} | {c}", a=amount, b=Span(FIRST, LAST), c=Decimal("7.500"))
    with translation.override(language):
        assert str(refusal) == shown


def test_a_moment_is_shown_in_the_propertys_time():
    phrase = Phrase("{moment}", moment=datetime(2026, 9, 3, 23, 30, tzinfo=UTC))
    with timezone.override("Europe/Rome"):
        assert str(phrase) == "Fri 4 Sep 2026, 01:30"
        with translation.override("de"):
            assert str(phrase) == "Fr., 4. Sept. 2026, 01:30"


@pytest.mark.parametrize(
    ("language", "days", "over_new_year", "money"),
    [
        ("en", "4 Sept – 7 Sept 2026", "31 Dec 2025 – 4 Sept 2026", "−1,234.50\xa0EUR"),
        ("de", "04.09. – 07.09.2026", "31.12.2025 – 04.09.2026", "−1.234,50\xa0EUR"),
        ("it", "04/09 – 07/09/2026", "31/12/2025 – 04/09/2026", "−1.234,50\xa0EUR"),
    ],
)
def test_an_invoices_formats(language, days, over_new_year, money):
    with translation.override(language):
        assert guest_formats.invoice_span(FIRST, LAST) == days
        assert guest_formats.invoice_span(date(2025, 12, 31), FIRST) == over_new_year
        assert guest_formats.invoice_money(Decimal("-1234.50"), "EUR") == money
