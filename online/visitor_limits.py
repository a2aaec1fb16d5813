"""Keeps a script from flooding the site or emptying the hotel."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from online.models import Booking, SiteSettings, Tally
from online.request_counts import add_one
from reservations.catalogue import catalogue_of
from reservations.inventory.availability import taken_nights
from reservations.models import Stay
from reservations.pricing.stay_request import StayRequest
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.web.trusted_proxies import client_address

MAX_HOLDS = 3
UNCHECKED_FOR = timedelta(days=1)


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int


PAGES = Rate("pages", 120, 60)
FORMS = Rate("forms", 60, 3600)
REQUESTS = Rate("requests", 5, 3600)
CHANGES = Rate("changes", 5, 24 * 3600)


class TooMany(Refusal):
    pass


def visitor_of(request: HttpRequest) -> str:
    """A keyed hash of the address, which is not stored."""
    ip = client_address(request)
    address = str(ip or "")
    # One IPv6 customer has a whole /56. The lowest addresses, such as ::1, belong to no customer.
    if isinstance(ip, IPv6Address) and int(ip) >> 32:
        address = str(IPv6Network((int(ip), 56), strict=False))
    return salted_hmac("resort.visitor", address, algorithm="sha256").hexdigest()[:32]


def count(rate: Rate, who: str) -> None:
    period = int(timezone.now().timestamp()) // rate.seconds + 1
    until = datetime.fromtimestamp(period * rate.seconds, UTC)
    if not add_one(f"{rate.name}:{who}:{period}", most=rate.most, until=until):
        raise TooMany(
            "over_the_rate_limit", "Over the limit of {most} {what}.", most=rate.most, what=rate.name
        )


def check_visitor(visitor: str, rooms: int, site: SiteSettings) -> None:
    """Under the lock."""
    own = _unchecked().filter(visitor=visitor).values("reservation")
    alive = Q(status=Stay.Status.CONFIRMED) | Q(status=Stay.Status.OPTION, option_until__gt=timezone.now())
    stays = list(Stay.objects.filter(alive, reservation__in=own).values_list("reservation", "is_online_hold"))
    holds = {reservation_id for reservation_id, is_held in stays if is_held}
    if len(holds) >= MAX_HOLDS or len(stays) + rooms > 2 * site.max_rooms:
        raise TooMany("visitor_holds_too_many", "This visitor has too many rooms held or unchecked.")


def check_hotel(
    hotel: Property,
    stay_requests: Sequence[StayRequest],
    site: SiteSettings,
    *,
    besides: Booking | None = None,
) -> None:
    """Under the lock. However many addresses a script has, it gets only a share of any night."""
    wanted = Counter(night for stay_request in stay_requests for night in stay_request.nights)
    others = _unchecked().exclude(pk=besides.pk if besides else 0).values("reservation")
    nights = taken_nights().filter(date__in=wanted, stay__reservation__in=others)
    wanted.update(dict(nights.values_list("date").annotate(Count("pk"))))
    share = len(catalogue_of(hotel).rooms) * site.unchecked_percent // 100
    if max(wanted.values()) > max(share, site.max_rooms):
        raise TooMany("unchecked_share_taken", "Unchecked bookings have taken their share of these nights.")


def forget_visitors() -> None:
    now = timezone.now()
    # Asking first spares the tick a write, and so the lock, when there is nothing to do.
    old = Booking.objects.exclude(visitor="").filter(created_at__lt=now - UNCHECKED_FOR)
    if old.exists():
        old.update(visitor="")
    over = Tally.objects.filter(until__lt=now)
    if over.exists():
        over.delete()


def _unchecked() -> QuerySet[Booking]:
    return Booking.objects.exclude(visitor="").filter(created_at__gte=timezone.now() - UNCHECKED_FOR)
