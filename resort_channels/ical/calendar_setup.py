"""Adding, changing and removing a portal's calendar, and having the calendars read at once."""

from reservations.lock import locked_hotel
from reservations.models import Feed
from reservations.models.calendar_blocks import new_secret
from resort_channels.audit_events.calendars import CalendarRemoved, ExportAddressRenewed
from resort_core import audit
from resort_core.audit_events import Saved
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.workers.wake_up import wake_worker


def save_feed(feed: Feed, *, user: User | None, with_new_secret: bool = False) -> None:
    """It is read again at once. Its blocks stand until then, unless it no longer has an address."""
    with locked_hotel() as hotel:
        if feed.url and Feed.objects.filter(url=feed.url).exclude(pk=feed.pk).exists():
            raise Refusal(
                "calendar_read_already",
                "That calendar is read already. Read twice, it would block two rooms.",
                field="url",
            )
        if with_new_secret:
            feed.secret = new_secret()
        feed.polled_at = None
        feed.failure = None
        if not feed.url:
            feed.horizon = None
        feed.save()
        if not feed.url:
            feed.nights.filter(date__gte=hotel.business_date).delete()
        audit.record(feed, ExportAddressRenewed() if with_new_secret else Saved(), user=user)
        wake_worker("poll_calendars")


def remove_feed(feed: Feed, *, user: User | None) -> None:
    """Its blocked nights go on sale. Reservations that were made from them stay."""
    with locked_hotel():
        audit.record(feed, CalendarRemoved(), user=user)
        feed.delete()


def read_now() -> None:
    Feed.objects.update(polled_at=None)
    wake_worker("poll_calendars")
