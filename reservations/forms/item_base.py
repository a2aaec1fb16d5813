"""What the forms of all set-up sections share."""

from django import forms

from reservations.setup.changes import save_item
from resort_core.idempotency import KeyField
from resort_core.models import Property, User


class ItemForm(forms.ModelForm):  # type: ignore[type-arg]
    key = KeyField()

    def prepare(self, hotel: Property) -> None:
        """Fits the fields to the property."""

    def store(self, *, user: User, seen: int | None, accepted: str) -> None:
        save_item(self.instance, changed=self.changed_data, user=user, seen=seen, accepted=accepted)
