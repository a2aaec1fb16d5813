"""Posting, moving, splitting, discounting and reversing lines."""

from decimal import Decimal

from django import forms

from billing import charge_moves, charges_by_hand
from billing.city_tax_exemptions import exempt_from_city_tax
from billing.discounts import give_discount
from billing.folio_choices import Target
from billing.folios import folios_of, guest_named, is_on_bill, partners_of
from billing.forms.base import FolioForm, LinesForm, TargetForm, company_choices, company_with
from billing.models import LineKind
from billing.reversals import reverse_lines
from reservations.catalogue import catalogue_of
from reservations.city_tax_exemptions import reasons_on_offer
from reservations.models import Stay
from reservations.models.rooms import MAX_PARTY
from reservations.setup.charge_categories import categories_on_offer
from reservations.stay_lists import listed_stays
from resort_core.forms.fields import MAX_AMOUNT, AmountField, LineField, PercentField
from resort_core.refusals import Refusal
from resort_core.text import one_line

_OUTLET_NAMES = {LineKind.DRINKS: "Bar and minibar", LineKind.LODGING: "Lodging, such as a late check-out"}


class ChargeForm(FolioForm):
    title = "Post a charge"
    button = "Post"

    what = forms.ChoiceField()
    price = AmountField(required=False, min_value=0, help_text="Each. Empty for an extra's listed price.")
    quantity = forms.IntegerField(min_value=1, max_value=999, initial=1)
    text = LineField(label="Text on the invoice", max_length=150, required=False)
    stay = forms.ChoiceField(label="Room", required=False)

    def prepare(self) -> None:
        self._offer_outlets_and_extras()
        self._offer_rooms()

    def _offer_outlets_and_extras(self) -> None:
        choices: list[tuple[str, object]] = [
            (kind, _OUTLET_NAMES.get(LineKind(kind), LineKind(kind).label))
            for kind in charges_by_hand.OUTLETS
        ]
        self.categories = {category.key: category for category in categories_on_offer(self.hotel)}
        if self.categories:
            choices.append(("Your categories", list(self.categories.items())))
        extras = [extra for extra in catalogue_of(self.hotel).extras.values() if extra.is_active]
        if extras:
            choices.append(
                ("Extras", [(extra.pk, f"{extra}, {self.money(extra.price)}") for extra in extras])
            )
        self.set_choices("what", choices)

    def _offer_rooms(self) -> None:
        """Guests who are in the house first, and cancelled stays last."""
        stays = sorted(
            listed_stays().filter(is_on_bill(self.folio.owner)),
            key=lambda stay: (stay.status != Stay.Status.IN_HOUSE, stay.status in Stay.RELEASED, stay.pk),
        )
        self.stays = {str(stay.pk): stay for stay in stays}
        names = [(pk, f"{stay.room or 'No room'}: {stay.title}") for pk, stay in self.stays.items()]
        self.set_choices("stay", [("", "The whole group"), *names] if self.folio.block_id else names)
        if self.folio.reservation_id and len(stays) == 1:
            self.fields["stay"].widget = forms.HiddenInput()
            self.initial["stay"] = stays[0].pk

    def perform(self) -> tuple[str, None]:
        what = self.cleaned_data["what"]
        stay = self.stays.get(self.cleaned_data["stay"])
        asked = self.answers("price", "text", "quantity")
        if what.isdecimal():
            extra = catalogue_of(self.hotel).extras[int(what)]
            line = charges_by_hand.post_extra(
                folio=self.folio, extra=extra, stay=stay, user=self.user, **asked
            )
        elif asked["price"] is None:
            raise Refusal("charge_needs_price", "Enter the price.", field="price")
        elif what in self.categories:
            line = charges_by_hand.post_charge(
                folio=self.folio, category=self.categories[what], stay=stay, user=self.user, **asked
            )
        else:
            line = charges_by_hand.post_charge(
                folio=self.folio, kind=what, stay=stay, user=self.user, **asked
            )
        return f"{self.money(line.amount)} is posted to {self.folio.payer_name}.", None


class MoveForm(LinesForm, TargetForm):
    title = "Move lines"
    button = "Move"

    def perform(self) -> tuple[str, None]:
        target = charge_moves.move_lines(
            folio=self.folio, line_ids=self.line_ids, to=self.target(), user=self.user
        )
        return self.moved_to(target), None


class SplitForm(LinesForm):
    title = "Split lines"
    button = "Split"
    about = "Give shares such as 1 and 1, or 70 and 30, or the amounts themselves."

    def prepare(self) -> None:
        self.folios = {f"share_{folio.pk}": folio for folio in folios_of(self.folio.owner)}
        for name, folio in self.folios.items():
            self.fields[name] = _share_field(f"Share of {folio.payer_name}, {str(folio).lower()}")
        if companies := company_choices(self.hotel, *partners_of(self.folio)):
            self.fields["company"] = forms.ChoiceField(
                label="A company", choices=[("", ""), *companies], required=False
            )
            self.fields["company_share"] = _share_field("Its share")
        self.fields["names"] = forms.CharField(
            label="Other people, with one share each",
            max_length=2000,
            required=False,
            widget=forms.Textarea({"rows": 3}),
            help_text="One name a line.",
        )

    def perform(self) -> tuple[str, None]:
        data = self.cleaned_data
        owner = self.folio.owner
        shares: list[tuple[Target, Decimal]] = [
            (folio, data[name] or Decimal(0)) for name, folio in self.folios.items()
        ]
        if data.get("company"):
            shares.append((company_with(data["company"]), data["company_share"] or Decimal(0)))
        names = filter(None, (one_line(name)[:200] for name in data["names"].splitlines()))
        shares += [(guest_named(owner, name), Decimal(1)) for name in names]
        charge_moves.split_lines(folio=self.folio, line_ids=self.line_ids, shares=shares, user=self.user)
        return "The lines are split.", None


class DiscountForm(LinesForm):
    title = "Give a discount"
    button = "Give the discount"

    percent = PercentField(label="Percent off", min_value=0, max_value=100, decimal_places=3, required=False)
    amount = AmountField(
        label="Or an amount off", min_value=0, required=False, help_text="With tax: what the payer saves."
    )
    reason = LineField(max_length=200, help_text="It is not printed on the invoice.")

    def perform(self) -> tuple[str, None]:
        asked = self.answers("percent", "amount", "reason")
        give_discount(folio=self.folio, line_ids=self.line_ids, user=self.user, **asked)
        return "The discount is on the bill.", None


class ExemptForm(LinesForm):
    title = "Exempt from city tax"
    button = "Exempt"

    guests = forms.IntegerField(label="How many guests", min_value=1, max_value=MAX_PARTY, initial=1)
    exemption_id = forms.TypedChoiceField(label="Reason", coerce=int)
    reason = LineField(max_length=200)

    def prepare(self) -> None:
        offered = [(reason.pk, reason.name) for reason in reasons_on_offer(self.hotel)]
        if offered:
            self.set_choices("exemption_id", [("", ""), *offered])
            self.fields["reason"] = LineField(label="Note", max_length=100, required=False)
            self.about = "For these nights only. To exempt somebody for a whole stay, edit its occupants."
        else:
            del self.fields["exemption_id"]

    def perform(self) -> tuple[str, None]:
        exempt_from_city_tax(
            folio=self.folio,
            line_ids=self.line_ids,
            exemption_id=self.cleaned_data.get("exemption_id"),
            accepted=self.accepted,
            user=self.user,
            **self.answers("guests", "reason"),
        )
        return "The exemption is on the bill.", None


class ReverseForm(LinesForm):
    title = "Reverse or waive"
    button = "Reverse"
    about = "The lines stay on record, and are left off the invoice."

    reason = LineField(max_length=200)

    def perform(self) -> tuple[str, None]:
        reverse_lines(
            folio=self.folio, line_ids=self.line_ids, reason=self.cleaned_data["reason"], user=self.user
        )
        return "The lines are reversed.", None


def _share_field(label: str) -> forms.Field:
    return PercentField(
        label=label, min_value=0, max_value=MAX_AMOUNT, decimal_places=3, initial=1, required=False
    )
