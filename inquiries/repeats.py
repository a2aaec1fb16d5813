"""Which earlier request a new one repeats."""

from datetime import timedelta

from django.db.models import Q

from inquiries.models import Inquiry
from reservations.guest_matching import is_same_name

_REPEATS_WITHIN = timedelta(days=30)


def first_asked(inquiry: Inquiry) -> Inquiry | None:
    """The same guest's first recent request whose dates overlap, or are not known."""
    if not inquiry.guest_key:
        return None
    earlier = Inquiry.objects.filter(
        guest_key=inquiry.guest_key, received_at__gte=inquiry.received_at - _REPEATS_WITHIN, pk__lt=inquiry.pk
    )
    if inquiry.arrival and inquiry.departure:
        earlier = earlier.filter(
            Q(arrival=None) | Q(arrival__lt=inquiry.departure, departure__gt=inquiry.arrival)
        )
    else:
        # Whoever has booked and asks again without dates means another stay.
        earlier = earlier.filter(booked_at=None)
    requests = earlier.filter(kind=Inquiry.Kind.REQUEST).order_by("id")
    # An agent asks for many guests from one address.
    return next((request for request in requests if is_same_name(request.guest, inquiry.guest)), None)
