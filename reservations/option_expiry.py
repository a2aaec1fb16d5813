"""An option expires at its time, and its nights go back on sale.

`locked_for_sales` releases them whenever it takes the lock, so that none is in the way of a sale.
"""

from django.db.models import QuerySet
from django.utils import timezone

from reservations.lock import LockedHotel
from reservations.models import Stay
from reservations.night_release import release


def options_past_their_time() -> QuerySet[Stay]:
    return Stay.objects.filter(status=Stay.Status.OPTION, option_until__lte=timezone.now())


def release_expired_options(hotel: LockedHotel) -> list[Stay]:
    """Returns them, for the trail."""
    # Every sale comes by here under the lock, and the full query takes several times as long to build.
    if not options_past_their_time().exists():
        return []
    expired = list(options_past_their_time().select_related("reservation"))
    for stay in expired:
        release(stay, Stay.Status.EXPIRED, hotel)
    return expired
