from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from resort.core.models import User


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "The username or password is not right."
    }


class FirstManagerForm(forms.ModelForm[User]):
    password = forms.CharField(
        max_length=200,
        strip=False,
        help_text="At least 10 characters, and not a common one.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    class Meta:
        model = User
        fields = ["name", "username"]
        widgets = {"username": forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})}

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            validate_password(
                password, User(username=self.cleaned_data.get("username", self.instance.username))
            )
        return password


class NewStaffForm(FirstManagerForm):
    class Meta(FirstManagerForm.Meta):
        fields = ["name", "username", "role"]


class StaffForm(FirstManagerForm):
    class Meta(FirstManagerForm.Meta):
        fields = ["name", "role", "is_active"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        password = self.fields["password"]
        password.required, password.label = False, "New password"
        password.help_text = "Leave it empty to keep the old one. Saving also lifts a lockout."
