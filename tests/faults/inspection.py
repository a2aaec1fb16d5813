"""Runs inside the installation, and prints what its database holds."""

import json
from collections import Counter
from datetime import timedelta

from billing.models import Invoice, Payment
from reservations.models import Night, RatePlan, Room, Stay
from resort_core.dates import nights_between
from resort_core.models import Job, Mail, Property
from tests.support.bills import reconcile
from tests.support.portal_truth import desk_prices, free_rooms


def report():
    reconcile()
    sold = Counter(Night.objects.filter(released_on=None).values_list("date", flat=True))
    facts = {
        "stays": list(
            Stay.objects.filter(reservation__portal_code="").values_list(
                "reservation__guest__name", "reservation", "status"
            )
        ),
        "payments": list(Payment.objects.values_list("note", "id")),
        "invoices": list(
            Invoice.objects.values_list("folio__reservation__guest__name", "number", "sequence")
        ),
        "fullest_night": max(sold.values()),
        "rooms": Room.objects.count(),
        "mails": Mail.objects.count(),
        "jobs": [(job.state, job.error) for job in Job.objects.all()],
    }
    print(json.dumps(facts))


def on_sale(days):
    """For the one room type and plan, from tomorrow."""
    tomorrow = Property.current().business_date + timedelta(1)
    nights = nights_between(tomorrow, tomorrow + timedelta(days))
    free = free_rooms(nights).values()
    prices = desk_prices(nights, [RatePlan.objects.get()], lengths=[1], adults=[2]).values()
    from_portal = Stay.objects.exclude(reservation__portal_code="").order_by("reservation__portal_code")
    facts = {
        "nights": list(zip(nights, free, prices, strict=True)),
        "bookings": [[stay.reservation.portal_code, stay.status == "cancelled"] for stay in from_portal],
    }
    print(json.dumps(facts, default=str))
