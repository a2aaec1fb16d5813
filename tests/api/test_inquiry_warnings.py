from inquiries.inquiry_edits import record_inquiry
from tests.support.files import day


def test_unknown_ages_are_asked_on_pages_and_a_warning_here(api, books):
    stay = {"arrival": day(20), "departure": day(22), "adults": 2, "children_ages": [-1, -1]}
    inquiry = record_inquiry(guest="Ada", email="ada@example.com", **stay)
    offers = api("get", f"inquiries/{inquiry.pk}/drafts/").json()
    sent = api("post", "quotations/", {"inquiry": inquiry.pk, "offers": offers}).json()
    assert sent["warnings"] == ["2 children whose ages are not known are priced as 17 years old."]
