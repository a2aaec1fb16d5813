"""Made `33102a8.zip` and `33102a8.json.gz`. It runs only on that commit's code, in an empty RESORT_HOME:

    resort shell -c "$(cat make_backup.py)"

The data is a thinned copy of the demo, so all of it is simulated.
"""

import gzip
import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from resort.core.business_date import due_business_date
from resort.core.models import Property, User
from resort.core.progress import no_progress
from resort.desk.demo.install import install
from resort.desk.demo.simulation import simulate
from resort.desk.demo.site import book_online

from billing.models import Invoice
from forecasting.models import Override
from online.models import Booking
from reservations.models import Closure, Stay
from resort.api.tokens import make_token

call_command("migrate", verbosity=0)
house = Property(name="Demo resort", time_zone="Europe/Rome", currency="EUR", country="IT")
today = house.business_date = due_business_date(house)
scene = simulate(house)
stays = [row for row in scene.stays if -30 < (row.arrival - today).days < 40 and row.number % 6 == 0]
install(replace(scene, stays=stays, inquiries=scene.inquiries[-120:]), no_progress)
book_online("http://localhost")

manager = User.objects.get(username="manager")
token = make_token(name="Comparison", owner=manager, user=None)
client = Client(HTTP_HOST="localhost", HTTP_AUTHORIZATION=f"Bearer {token}")


def send(path, body):
    answer = client.post(f"/api/v1/{path}", body, "application/json", HTTP_IDEMPOTENCY_KEY=str(uuid4()))
    assert answer.status_code < 300, answer.content
    return answer.json()


staying = Stay.objects.filter(status="in_house", departure__gt=today).first()
dinner = {"room_number": staying.room.number, "kind": "restaurant", "price": "27.50", "text": "Dinner"}
send(f"charges/{send('charges/', dinner)['id']}/reverse/", {"reason": "Wrong room"})
paid = send("payments/", {"folio": send("charges/", dinner)["folio"], "method": "cash", "amount": "50.00"})
send(f"payments/{paid['id']}/refund/", {"amount": "20.00", "reason": "Paid twice"})
send(f"invoices/{Invoice.objects.first().pk}/credit/", {"reason": "Wrong address"})
send(f"stays/{Stay.objects.filter(status='confirmed', plan__isnull=False).first().pk}/cancel/", {})
far = today + timedelta(300)
Closure.objects.create(first_night=far, last_night=far + timedelta(5), reason="Holidays")
Override.objects.create(
    date=today + timedelta(9), rooms=40, forecast=30, note="Fair", user=manager, made_on=today
)
call_command("nightly")

answers = {}
lists = "reservations stays guests folios charges payments invoices inquiries quotations"
week = f"arrival={today + timedelta(20)}&departure={today + timedelta(27)}"
month = f"first={today}&last={today + timedelta(30)}"
others = [
    "property/",
    f"availability/?{month}",
    f"rates/?{month}&plan=1",
    f"prices/?{week}&adults=2",
    "forecast/",
]
moment = timezone.now()
for path in (*(f"{name}/?limit=500" for name in lists.split()), *others):
    while path:
        answer = client.get(f"/api/v1/{path}")
        assert answer.status_code == 200, (path, answer.content)
        answers[path] = answer.json()
        following = answers[path].get("next") if isinstance(answers[path], dict) else None
        path = following and following.partition("/api/v1/")[2]
links = [booking.get_absolute_url() for booking in Booking.objects.exclude(confirmed_at=None)]
call_command("backup", "33102a8.zip")
recorded = {"at": moment.isoformat(), "token": token, "answers": answers, "links": links}
Path("33102a8.json.gz").write_bytes(gzip.compress(json.dumps(recorded).encode()))
