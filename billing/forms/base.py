"""A form that does one thing to a folio."""

import uuid
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q

from billing.bill_rows import Row, rows_of
from billing.charge_moves import Target
from billing.folios import first_folio, folios_of
from billing.models import Folio, Invoice
from reservations.catalogue import catalogue_of
from reservations.models import Company, Reservation, Stay
from resort_core.forms.base import LineField
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.request_values import ids_in


class FolioForm(forms.Form):
    initial: dict[str, Any]
    title = button = about = ""
    is_wide = False
    template = "billing/action.html"

    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, folio: Folio, hotel: Property, user: User, **options: Any) -> None:
        super().__init__(data, **options)
        self.folio = folio
        self.hotel = hotel
        self.user = user
        self.prepare()

    def prepare(self) -> None:
        """Fills in the choices and first values."""

    @property
    def accepted(self) -> str:
        """The token of the question that the user has answered, if any."""
        return str(self.data.get("accepted", ""))

    def perform(self) -> tuple[str, Invoice | None]:
        """Returns what to tell the user, and where to go if not back to the bill."""
        raise NotImplementedError

    def choose(self, name: str, choices: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class LinesForm(FolioForm):
    """For the lines that were ticked on the bill."""

    lines = forms.CharField(widget=forms.HiddenInput)

    @cached_property
    def line_ids(self) -> list[int]:
        return ids_in([self["lines"].value() or ""])

    @cached_property
    def rows(self) -> list[Row]:
        ids = set(self.line_ids)
        return rows_of(line for line in self.folio.lines.select_related("stay__room") if line.pk in ids)


def company_choices(hotel: Property, *first: int | None) -> list[tuple[str, str]]:
    """Those given lead."""
    companies = sorted(catalogue_of(hotel).companies.values(), key=lambda company: company.pk not in first)
    return [(str(company.pk), company.name) for company in companies]


def partners_of(folio: Folio) -> tuple[int | None, ...]:
    owner = folio.owner
    return (owner.company_id, owner.agent_id) if isinstance(owner, Reservation) else (owner.company_id,)


class TargetForm(FolioForm):
    """Asks which other folio."""

    to = forms.ChoiceField(required=False)
    elsewhere = LineField(
        label="Or another bill",
        max_length=100,
        required=False,
        help_text="A reservation's reference, or the room of guests in the house.",
    )

    @cached_property
    def targets(self) -> dict[str, Target]:
        return {} if self.folio.is_account else self.targets_on_the_bill()

    def targets_on_the_bill(self) -> dict[str, Target]:
        owner = self.folio.owner
        companies = catalogue_of(self.hotel).companies
        folios = list(folios_of(owner))
        if isinstance(owner, Reservation) and owner.block:
            first_folio(owner.block)
            folios += folios_of(owner.block)
        missing = set(partners_of(self.folio)) - {folio.company_id for folio in folios}
        targets: dict[str, Target] = {str(folio.pk): folio for folio in folios if folio != self.folio}
        return targets | {f"company-{pk}": companies[pk] for pk in missing if pk}

    def prepare(self) -> None:
        def label(target: Target) -> str:
            if not isinstance(target, Folio):
                return f"A new folio: {target}"
            if target.is_account:
                return f"The credit of {target.payer_name}"
            return f"{target}: {target.payer_name}"

        self.choose("to", [(key, label(target)) for key, target in self.targets.items()])
        if not self.targets:
            del self.fields["to"]
            self.fields["elsewhere"].label = "To another bill"
            self.about = "" if self.folio.is_account else "To move within this bill, add a payer first."

    def target(self) -> Target:
        if text := self.cleaned_data["elsewhere"]:
            in_room = Stay.objects.filter(status=Stay.Status.IN_HOUSE, room__number__iexact=text).values(
                "reservation"
            )
            found = list(
                Reservation.objects.filter(Q(pk__in=in_room) | Q(reference__in={text, text.upper()}))[:2]
            )
            if len(found) != 1:
                problem = "More than one reservation has" if found else "No reservation has"
                raise Refusal(f"{problem} this reference or room.", field="elsewhere")
            # A company's credit goes to the folio that it has there.
            own = folios_of(found[0]).filter(company=self.folio.company).first()
            return own if own and self.folio.is_account else first_folio(found[0])
        if self.cleaned_data.get("to") not in self.targets:
            raise Refusal("Say where to.", field="elsewhere")
        return self.targets[self.cleaned_data["to"]]


def company_with(pk: str) -> Company:
    if company := Company.objects.filter(pk=pk).first():
        return company
    raise Refusal("This company has been merged with another. Choose again.", field="company")
