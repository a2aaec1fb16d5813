"""Revisions of one booking that come at the same moment."""

import pytest

from reservations.models import Stay
from resort.workflows.portal_bookings import receive, tend_portal_bookings
from resort_channels.models import PortalRevision
from tests.reservations.test_race import at_once
from tests.support.desk import prices
from tests.support.portal_bookings import revision, sold


@pytest.mark.django_db(transaction=True)
def test_revisions_at_the_same_moment_make_one_stay_and_the_latest_stands(channel):
    waiting = [revision(sold(prices=(100 + step,)), step=step) for step in (0, 1, 2, 2, 1, 0)]
    assert at_once(len(waiting), lambda: receive(channel, waiting.pop())) == {"booked": 6}
    tend_portal_bookings()
    assert (PortalRevision.objects.count(), prices(Stay.objects.get())) == (3, [102])
