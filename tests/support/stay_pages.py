"""Changing a stay the way that a clerk's browser does."""

import re
from html import unescape

from resort.desk.form_defaults import as_posted


def hidden_fields(page):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: unescape(value) for name, value in found}


class ChangePage:
    def __init__(self, client, stay, **fields):
        self.client = client
        self.address = f"/reservations/stays/{stay.pk}/change/"
        context = client.get(self.address).context
        self.fields = as_posted(*context["rooms"], context["sale"]) | fields

    def preview(self, **fields):
        self.fields |= fields
        return self._send(headers={"HX-Request": "true"}).text

    def save(self, **fields):
        self.fields |= fields
        return self._send(follow=True).text

    def _send(self, **options):
        page = self.client.post(self.address, self.fields, **options)
        self.fields |= hidden_fields(page)
        return page


def drag(client, stay, **values):
    """On the tape chart."""
    stay.refresh_from_db()
    stay.reservation.refresh_from_db()
    here = {
        "seen": stay.reservation.version,
        "arrival": stay.arrival,
        "departure": stay.departure,
        "room_type": stay.room_type_id,
        "room": stay.room_id or "",
    }
    return client.post(f"/tape/stays/{stay.pk}/", here | values).json()
