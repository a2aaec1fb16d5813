import pytest

from online import visitor_limits
from resort_core.busy_database import Busy


@pytest.mark.parametrize(
    ("language", "heading"),
    [
        ("en", "Not available just now"),
        ("de", "Gerade nicht verfügbar"),
        ("it", "Al momento non disponibile"),
    ],
)
def test_a_guest_is_told_in_their_language_that_resort_is_busy(hotel, client, monkeypatch, language, heading):
    def wait_in_vain(*arguments):
        raise Busy

    monkeypatch.setattr(visitor_limits, "count", wait_in_vain)
    response = client.post(f"/book/{language}/request/")
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert f"<h1>{heading}</h1>" in response.text
