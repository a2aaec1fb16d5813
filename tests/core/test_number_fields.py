import ast
from decimal import Decimal
from importlib import import_module
from pathlib import Path

import pytest
from django import forms
from django.apps import apps
from django.conf import settings
from hypothesis import given
from hypothesis import strategies as st

import resort
from forecasting.models import Budget
from resort_core.forms.fields import AmountField, PercentField
from resort_core.models import Property
from resort_core.money_field import MoneyField
from tests.support.desk import set_calendar

ROOT = Path(resort.__file__).parent.parent


def refusal(field, text):
    with pytest.raises(forms.ValidationError) as raised:
        field.clean(text)
    return raised.value.messages[0]


@pytest.mark.parametrize("typed", ["120.000", "120,000", "120 000", "120'000", "120.000,00", "€120,000.00"])
def test_budget_amount_as_typed(as_role, typed):
    as_role("revenue").post("/forecast/budget/", {"revenue_6": typed})
    assert Budget.objects.get(month__month=6).revenue == 120_000


def test_budget_amount_as_typed_holds_for_room_nights(as_role):
    answer = as_role("revenue").post("/forecast/budget/", {"rooms_6": "1.000"})
    assert "June has 360 room nights" in answer.text
    assert "Enter a whole number" in as_role("revenue").post("/forecast/budget/", {"rooms_6": "1,5"}).text


@pytest.mark.parametrize("typed", ["120.000", "120,000", "1.200", "-1,500"])
def test_budget_amount_as_typed_is_a_question_in_other_fields(hotel, typed):
    assert f"Type {typed.replace('.', '').replace(',', '')} or " in refusal(AmountField(), typed)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("89,50", "89.5"), ("1.234,5", "1234.5"), ("89,-", "89"), (" 89 € ", "89"), ("+5", "5"), ("−5.", "-5")],
)
def test_either_decimal_mark_is_read(hotel, typed, amount):
    assert AmountField().clean(typed) == Decimal(amount)


@pytest.mark.parametrize("typed", ["12,34,5", "1.2.3", "NaN", "120k", "CHF 120", "9" * 5000, "1e99"])
def test_what_is_no_amount_is_refused(hotel, typed):
    assert refusal(AmountField(), typed)


@given(st.sampled_from([("EUR", 2), ("JPY", 0), ("KWD", 3)]), st.integers(-(10**9), 10**9), st.booleans())
def test_an_amount_comes_back_as_it_was_shown(hotel, currency, units, is_large):
    code, places = currency
    Property.objects.update(currency=code)
    field = AmountField(is_large=is_large)
    amount = Decimal(units).scaleb(-places).quantize(Decimal("0.001"))
    assert field.clean(field.prepare_value(amount)) == amount


def test_a_percentage_takes_a_comma():
    field = PercentField(max_value=100, decimal_places=3)
    read = [field.clean(typed) for typed in ("7,5", "7.125", "+10 %")]
    assert read == [Decimal("7.5"), Decimal("7.125"), 10]


def test_the_browser_sends_an_amount_as_it_was_typed(as_role):
    """A number input would drop a comma, or take a point for the decimal mark, before the server sees it."""
    set_calendar(0, 1, price=Decimal(100))
    form = as_role("revenue").get("/rates/").context["form"]
    assert all('type="text"' in str(form[name]) for name in ("price", "change_percent"))


def source_files():
    packages = {app.name.split(".")[0] for app in apps.get_app_configs() if ROOT in Path(app.path).parents}
    ours = [name for name in packages if (ROOT / name).is_dir()]
    return [path for name in ours for path in (ROOT / name).rglob("*.py")]


def plain_number_fields(source):
    """Lines that make one of Django's own fields for fractions, other than for what a page sends back."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in (
            "forms.DecimalField",
            "forms.FloatField",
        ):
            text = " ".join(lines[node.lineno - 1 : node.end_lineno])
            if not any(word in text for word in ("HiddenInput", "expected_", ".clean(")):
                yield text.strip()


def test_no_form_reads_an_amount_with_a_plain_number_field():
    assert list(plain_number_fields("price = forms.DecimalField()")) == ["price = forms.DecimalField()"]
    assert len(source_files()) > 100
    assert [line for path in source_files() for line in plain_number_fields(path.read_text())] == []


def test_no_template_has_a_number_input_of_its_own():
    templates = list((ROOT / "templates").rglob("*.html"))
    assert templates
    assert [path.name for path in templates if 'type="number"' in path.read_text()] == []


def subclasses(parent):
    return [found for child in parent.__subclasses__() for found in (child, *subclasses(child))]


def test_every_model_form_reads_money_with_the_amount_field():
    import_module(settings.ROOT_URLCONF)
    money = [
        form.base_fields[field.name]
        for form in subclasses(forms.ModelForm)
        if form._meta.model
        for field in form._meta.model._meta.fields
        if isinstance(field, MoneyField) and field.name in form.base_fields
    ]
    assert money
    assert all(isinstance(field, AmountField) for field in money)
