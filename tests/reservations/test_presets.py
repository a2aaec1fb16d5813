"""The files are written from descriptions of the vendors' exports; none is a real one."""

import pytest

from reservations.models import Stay
from resort_core.refusals import Refusal
from tests.support.files import import_file

BOOKING = """\
Book number;Guest name(s);Check-in;Check-out;Booked on;Status;Rooms;Adults;Children;Children's ages;Price;\
Booker country;Unit type;Cancellation date
41;Ada Example;2025-07-01;2025-07-03;2025-05-02 10:11:12;ok;2;3;1;7;968 EUR;de;Double, Suite;
42;Bo Example;2025-07-01;2025-07-03;2025-05-02 10:11:12;cancelled_by_guest;1;2;0;;200.50 EUR;it;Double;\
2025-05-20
"""
AIRBNB = """\
Confirmation code,Status,Guest name,Contact,# of adults,# of children,# of infants,Start date,End date,\
# of nights,Booked,Listing,Earnings
HM41,Arriving in 3 days,Ada Example,+351 1,2,0,1,6/13/2025,6/15/2025,2,2025-05-02,Suite,"€1,210.00"
HM42,Past guest,Bo Example,,1,0,0,5/1/2025,5/3/2025,2,2025-04-02,Double,€90.00
"""
CLOUDBEDS = """\
Reservation Number,Name,Email,Adults,Children,Room Type,Accommodation Total,Check in Date,Check out Date,\
Reservation Date,Source,Status,Country,Cancelation Date
41,Ada Example,ada@example.com,4,0,"Double, Double",400.01,01/07/2025,03/07/2025,22/05/2025,Expedia,\
Confirmed,Spain,
"""
MEWS = """\
Number,Last name,First name,Email,Status,Created,Canceled,Arrival,Departure,Person count,Requested category,\
Origin,Segment,Total amount,Payment card,Expiration
41,Example,Ada,,Canceled,2025-05-02 10:00,2025-05-09 11:00,2025-07-01 15:00,2025-07-03 11:00,3,Suite,\
Distributor,Leisure,500,4111111111111111,12/29
"""
FIELDS = "reservation__reference status arrival adults room_type__code reservation__channel cancelled_on"


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (
            "booking.com",
            BOOKING,
            [
                "41 confirmed 2025-07-01 2 DBL Booking.com None 484.00",
                "41/2 confirmed 2025-07-01 1 STE Booking.com None 484.00",
                "42 cancelled 2025-07-01 2 DBL Booking.com 2025-05-20 0.00",
            ],
        ),
        (
            "airbnb",
            AIRBNB,
            [
                "HM41 confirmed 2025-06-13 2 STE Airbnb None 1210.00",
                "HM42 stayed 2025-05-01 1 DBL Airbnb None 90.00",
            ],
        ),
        (
            "cloudbeds",
            CLOUDBEDS,
            [
                "41 confirmed 2025-07-01 2 DBL Expedia None 200.01",
                "41/2 confirmed 2025-07-01 2 DBL Expedia None 200.00",
            ],
        ),
        ("mews", MEWS, ["41 cancelled 2025-07-01 3 STE Distributor 2025-05-09 0.00"]),
    ],
    ids=["booking", "airbnb", "cloudbeds", "mews"],
)
def test_an_export_is_recognised_and_can_be_imported_again(hotel, tmp_path, source, text, expected):
    (path := tmp_path / "export.csv").write_text(text)
    import_file(path)
    stays = Stay.objects.filter(reservation__source=source).order_by("reservation__reference")
    found = [
        " ".join(map(str, row)) + f" {stay.value:.2f}"
        for stay, row in zip(stays, stays.values_list(*FIELDS.split()), strict=True)
    ]
    assert found == expected
    assert import_file(path).unchanged == len(expected)


def test_types_that_cannot_be_told_apart_are_refused(hotel, tmp_path):
    (path := tmp_path / "export.csv").write_text(BOOKING.replace("Double, Suite", "Double, sea view, Suite"))
    with pytest.raises(Refusal, match=r"Unit type.*names 3 types for 2 rooms"):
        import_file(path)
