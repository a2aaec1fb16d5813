"""What a reservation has besides its rooms."""

from typing import Any

from django import forms

from reservations.catalogue import catalogue_of
from reservations.company_roles import ROLES, companies_for
from reservations.forms.fields import IdField, hidden_number, override_field, set_choices
from reservations.models import Guest
from reservations.models.fields import COMMISSION_PLACES
from resort_core.forms.fields import DayField, LineField, MomentField, PercentField
from resort_core.models import Property
from resort_core.text import one_line


class SaleForm(forms.Form):
    """Goes with every form that sells or changes a room."""

    seen = hidden_number()
    expected_total = forms.DecimalField(required=False, widget=forms.HiddenInput)
    override = override_field()


class WaiverSaleForm(SaleForm):
    waive = LineField(label="To waive this, say why", max_length=200, required=False)


class ChangeSaleForm(WaiverSaleForm):
    accept_dirty = forms.BooleanField(label="Move them although the room is not clean", required=False)


class DatesForm(forms.Form):
    arrival = DayField()
    departure = DayField()


class DetailsForm(forms.Form):
    guest = forms.ModelChoiceField(Guest.objects.all(), required=False, widget=forms.HiddenInput)
    name = forms.CharField(label="Guest", max_length=200, widget=forms.TextInput({"autocomplete": "off"}))
    company = IdField(required=False)
    agent = IdField(label="Agent or portal", required=False)
    segment = forms.CharField(max_length=100, required=False, initial="Direct")
    channel = forms.CharField(max_length=100, required=False, initial="Direct")
    notes = forms.CharField(max_length=5000, required=False, widget=forms.Textarea({"rows": 2}))

    def __init__(self, *args: Any, hotel: Property, **options: Any) -> None:
        super().__init__(*args, **options)
        for role in ROLES:
            companies = companies_for(role, catalogue_of(hotel), had_id=self.initial.get(role))
            set_choices(self, role, companies, ("", ""))

    def details(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "company_id": data["company"],
            "agent_id": data["agent"],
            "segment": data["segment"],
            "channel": data["channel"],
            "notes": data["notes"],
        }

    def chosen_guest(self) -> Guest:
        """The one picked from the suggestions, unless the name was typed over since."""
        known = self.cleaned_data["guest"]
        name = one_line(self.cleaned_data["name"])
        return known if known and str(known) == name else Guest(name=name)


class CommissionForm(forms.Form):
    commission = PercentField(
        label="Commission, in percent",
        min_value=0,
        max_value=100,
        decimal_places=COMMISSION_PLACES,
        required=False,
        help_text="Empty for the agent's or portal's present rate.",
    )


class ActionForm(forms.Form):
    """The few things that an action on a stay may ask for."""

    seen = hidden_number()
    reason = LineField(max_length=300, required=False)
    waive = LineField(label="To waive the fee, say why", max_length=200, required=False)
    all_rooms = forms.BooleanField(label="Cancel the reservation's other rooms too", required=False)
    option_until = MomentField(label="Hold it until")
    accept_dirty = forms.BooleanField(label="Check in although the room is not clean", required=False)
    override = override_field()

    def __init__(self, data: Any, *, asks: tuple[str, ...], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields = {name: field for name, field in self.fields.items() if name in ("seen", *asks)}
