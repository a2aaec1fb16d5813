from online.models import SiteSettings
from resort.workflows.portal_bookings import receive
from resort_channels.channex.feed import poll
from resort_channels.sending.going_live import go_live
from tests.site.conftest import Visitor
from tests.site.test_registration import opened
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.fake_channex import stay
from tests.support.files import day
from tests.support.occupants import in_country


def types_taken(receiver):
    return [event["type"] for event in receiver.taken]


def test_each_revision_of_a_portals_booking_is_one_event(rates, channex, webhook, receiver, tick):
    def arrives(revision):
        poll(channel, receive)
        tick(minutes=2)
        return revision

    channel = mapped_channel(channex)
    go_live(channel=channel, user=None)
    revision = arrives(channex.book(room_id(), plan_id(), day(3)))
    revision = arrives(channex.revise(revision, **stay(room_id(), plan_id(), day(4), 2, "100.00")))
    arrives(channex.revise(revision, "cancelled"))
    assert types_taken(receiver) == ["reservation.created", "reservation.changed", "reservation.cancelled"]


def test_a_guest_who_gives_an_address_online_has_changed_their_profile(books, webhook, receiver, tick):
    SiteSettings.objects.create(is_open=True, unchecked_percent=100)
    in_country("AT")
    visitor = Visitor()
    booking = visitor.book()
    for _ in range(2):
        opened(visitor, booking).save({"town": "Munich", "street": "Weg 1"})
    tick()
    assert types_taken(receiver).count("guest.changed") == 1
