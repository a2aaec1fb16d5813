"""Runs inside the installation, and prints what its database holds."""

import json
from collections import Counter

from billing.models import Invoice, Payment
from reservations.models import Night, Room, Stay
from resort_core.models import Job, Mail
from tests.support.bills import reconcile


def report():
    reconcile()
    sold = Counter(Night.objects.filter(released_on=None).values_list("date", flat=True))
    facts = {
        "stays": list(Stay.objects.values_list("reservation__guest__name", "reservation", "status")),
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
