"""The forms for signing in, for one's own account, and for a manager's list of staff."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from resort_core.models import User
from resort_core.staff import second_factor

PASSWORD_RULE = "At least 10 characters, and not a common one."


def _code_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "autofocus": True})
    return forms.CharField(label="Code from your app", max_length=20, widget=widget, **options)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "The username or password is not right."
    }


class SecondStepForm(forms.Form):
    code = _code_field(help_text="Or one of your recovery codes.")


class ForgottenPasswordForm(forms.Form):
    username = forms.CharField(max_length=150)


class ConfirmedForm(forms.Form):
    """Desks are shared, so a change to how somebody signs in takes their password."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        self._user = user
        # It comes last, after the fields of a subclass.
        self.fields["password"] = self.fields.pop("password")

    def clean_password(self) -> None:
        if not self._user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("This is not your password.")


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label="E-mail", max_length=254, required=False, help_text="A link to reset it goes there."
    )


class CodeForm(ConfirmedForm):
    code = _code_field()


class FirstManagerForm(forms.ModelForm[User]):
    password = forms.CharField(
        max_length=200,
        strip=False,
        help_text=PASSWORD_RULE,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    class Meta:
        model = User
        fields = ["name", "username"]
        widgets = {"username": forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})}

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            username = self.cleaned_data.get("username", self.instance.username)
            validate_password(password, User(username=username))
        return password


class NewStaffForm(FirstManagerForm):
    class Meta(FirstManagerForm.Meta):
        fields = ["name", "username", "email", "role"]


class StaffForm(FirstManagerForm):
    class Meta(FirstManagerForm.Meta):
        fields = ["name", "email", "role", "is_active"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        password = self.fields["password"]
        password.required = False
        password.label = "New password"
        password.help_text = "Leave it empty to keep the old one. Saving also lifts a lockout."
        if second_factor.is_on(self.instance):
            label = "Switch their two-factor sign-in off"
            self.fields["drops_second_factor"] = forms.BooleanField(label=label, required=False)
