"""The grid of children's prices, whose cells take a percentage or an amount."""

from collections.abc import Sequence
from typing import Any

from django import forms

from reservations.catalogue import Catalogue
from reservations.models import ChildBand
from reservations.pricing.child_price_grid import ALL_YEAR, ChildCell, cell_of
from resort_core.forms.fields import AmountField, PercentField
from resort_core.text import plain_number

_PREFIX = "price-"


class ChildCellField(forms.Field):
    """It reads "50%" and "35.00"."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, ChildCell):
            return value
        if value.percent is not None:
            return f"{plain_number(value.percent)}%"
        if value.amount is not None and not value.amount % 1:
            # With its cents, so that nobody reads it as a percentage.
            return f"{value.amount:.2f}"
        return AmountField().prepare_value(value.amount)

    def to_python(self, value: Any) -> ChildCell:
        text = (value or "").strip()
        if text.endswith("%"):
            return ChildCell(percent=PercentField(min_value=0, max_value=100, decimal_places=3).clean(text))
        return ChildCell(amount=AmountField(min_value=0, required=self.required).clean(text))


class ChildPricesForm(forms.Form):
    """Each cell sends back what it showed, so that saving undoes no colleague's change of another."""

    def __init__(self, data: Any, *, year: int, seasons: Sequence[str], catalogue: Catalogue) -> None:
        super().__init__(data, auto_id=False)
        self._seasons = [ALL_YEAR, *seasons]
        self._cells = {}
        for band in catalogue.bands:
            for season in self._seasons:
                name = _name(band, season)
                self._cells[name] = (band.pk, season)
                attributes = {"aria-label": f"{band}, {season or 'all year'}", "autocomplete": "off"}
                field = ChildCellField(
                    initial=cell_of(band, season, year, catalogue),
                    required=season == ALL_YEAR,
                    show_hidden_initial=True,
                    widget=forms.TextInput(attributes | {"maxlength": "20"}),
                )
                all_year = field.prepare_value(cell_of(band, ALL_YEAR, year, catalogue))
                field.widget.attrs["placeholder"] = all_year
                self.fields[name] = field

    def row(self, band: ChildBand) -> list[forms.BoundField]:
        return [self[_name(band, season)] for season in self._seasons]

    def clean(self) -> None:
        if any(name.startswith(_PREFIX) and name not in self.fields for name in self.data):
            raise forms.ValidationError(
                "The bands or seasons have changed. Check the prices, and save again."
            )

    def changed_cells(self) -> dict[tuple[int, str], ChildCell]:
        return {self._cells[name]: self.cleaned_data[name] for name in self.changed_data}


def _name(band: ChildBand, season: str) -> str:
    return f"{_PREFIX}{band.pk}-{season}"
