"""Which earlier request a new one repeats."""

from datetime import timedelta

from django.db.models import Q

from inquiries.models import Inquiry

_REPEATS_WITHIN = timedelta(days=30)


def first_asked(inquiry: Inquiry) -> Inquiry | None:
    """The same guest's first recent request whose dates overlap, or are not known."""
    earlier = Inquiry.objects.filter(
        guest_key=inquiry.guest_key, received_at__gte=inquiry.received_at - _REPEATS_WITHIN, pk__lt=inquiry.pk
    )
    # An agent asks for many guests from one address.
    earlier = earlier.filter(guest__iexact=inquiry.guest)
    if inquiry.arrival and inquiry.departure:
        earlier = earlier.filter(
            Q(arrival=None) | Q(arrival__lt=inquiry.departure, departure__gt=inquiry.arrival)
        )
    else:
        # Whoever has booked and asks again without dates means another stay.
        earlier = earlier.filter(booked_at=None)
    return earlier.filter(kind=Inquiry.Kind.REQUEST).order_by("id").first() if inquiry.guest_key else None
