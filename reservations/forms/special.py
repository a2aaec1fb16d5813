"""The form of a special, which asks only what its kind needs."""

from typing import Any

from django import forms
from django.utils.functional import cached_property

from reservations.catalogue import catalogue_of
from reservations.forms.item_base import ItemForm
from reservations.setup.specials import KINDS_WITH
from resort_core.models import Property


class SpecialForm(ItemForm):
    def prepare(self, hotel: Property) -> None:
        catalogue = catalogue_of(hotel)
        plans = {pk: plan.name for pk, plan in catalogue.plans.items() if not plan.company_id}
        types = {pk: kind.name for pk, kind in catalogue.types.items()}
        self._offer("plans", "Only for these rate plans", plans, "None ticked: all but contracted ones.")
        self._offer("room_types", "Only for these room types", types, "None ticked: all.")
        for name, kinds in KINDS_WITH.items():
            # The style sheet hides what the chosen kind does not have.
            self.fields[name].widget.attrs["data-kinds"] = " ".join(kinds)

    def _offer(self, name: str, label: str, names: dict[int, str], help_text: str) -> None:
        # Leaving out one that is gone could widen the special to all, unseen.
        gone = {
            pk: "One that is no longer available" for pk in getattr(self.instance, name) if pk not in names
        }
        self.fields[name] = forms.TypedMultipleChoiceField(
            label=label,
            choices=list((names | gone).items()),
            coerce=int,
            required=False,
            help_text=help_text,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name, kinds in KINDS_WITH.items():
            if values.get("kind") not in kinds:
                values[name] = None
                self.errors.pop(name, None)
        for name in ("plans", "room_types"):
            values[name] = sorted(set(values.get(name, ())))
        return super().clean() or values

    @cached_property
    def changed_data(self) -> list[str]:
        """By what is stored, since what another kind needs is cleared."""
        return [name for name, old in self.initial.items() if self.cleaned_data.get(name, old) != old]
