"""Who pays a folio, and for what."""

from django import forms

from billing.folios import guest_named, partners_of
from billing.forms.base import FolioForm, company_choices, company_with
from billing.models import Folio, Part
from billing.payers import arrange_folio, move_to_company
from reservations.models import Company, Guest
from resort_core.forms.fields import LineField
from resort_core.refusals import Refusal


class NewPayerForm(FolioForm):
    title = "Add a payer"
    button = "Open the folio"

    company = forms.ChoiceField(label="A company or agent", required=False)
    name = LineField(label="Or a person", max_length=200, required=False)
    parts = forms.MultipleChoiceField(
        label="Pays for",
        choices=Part.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="What nobody else pays for goes to the guest's first folio.",
    )
    move_posted = forms.BooleanField(
        label="Also for what is posted and not yet invoiced", initial=True, required=False
    )

    def prepare(self) -> None:
        self.set_choices("company", [("", ""), *company_choices(self.hotel, *partners_of(self.folio))])

    def payer(self) -> Company | Guest | None:
        company = self.cleaned_data["company"]
        name = self.cleaned_data["name"]
        if company and name:
            raise Refusal("payer_is_company_or_person", "Give a company or a person, not both.", field="name")
        if company:
            return company_with(company)
        return guest_named(self.folio.owner, name) if name else None

    def arrange(self, folio: Folio | None) -> Folio:
        asked = self.answers("parts", "move_posted")
        return arrange_folio(owner=self.folio.owner, folio=folio, payer=self.payer(), user=self.user, **asked)

    def perform(self) -> tuple[str, None]:
        folio = self.arrange(None)
        return f"{folio} is open for {folio.payer_name}.", None


class PayerForm(NewPayerForm):
    title = "Payer and routing"
    button = "Save"

    def prepare(self) -> None:
        super().prepare()
        self.initial |= {
            "company": self.folio.company_id,
            "name": self.folio.guest or "",
            "parts": self.folio.parts,
        }
        self.about = f"With neither, {'the group' if self.folio.block_id else 'the guest who booked'} pays."

    def perform(self) -> tuple[str, None]:
        return f"{self.arrange(self.folio)} is saved.", None


class CompanyAccountForm(FolioForm):
    title = "Move to a company's account"
    button = "Move the balance"
    about = "The company takes over all that is on no invoice yet, with what was paid towards it."

    company = forms.ChoiceField()

    def prepare(self) -> None:
        self.set_choices("company", [("", ""), *company_choices(self.hotel, *partners_of(self.folio))])
        self.initial["company"] = next(filter(None, partners_of(self.folio)), "")

    def perform(self) -> tuple[str, None]:
        target = move_to_company(
            folio=self.folio, company=company_with(self.cleaned_data["company"]), user=self.user
        )
        return f"The balance is on the account of {target.payer_name}.", None
