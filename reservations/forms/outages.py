"""Taking a room out of order."""

from django import forms

from reservations.inventory.rooms import rooms_in_service
from resort_core.forms.fields import DayField
from resort_core.idempotency import KeyField


class OutageForm(forms.Form):
    room = forms.ModelChoiceField(rooms_in_service())
    reason = forms.CharField(max_length=200)
    first_night = DayField()
    last_night = DayField()
    key = KeyField()
