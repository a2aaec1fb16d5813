from typing import Any

import segno
from axes.utils import reset
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView, LogoutView, PasswordResetConfirmView
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from resort.core import audit, second_factor
from resort.core.access import HouseRequest, StaffRequest, needs, public
from resort.core.account_forms import PASSWORD_RULE, CodeForm, ConfirmedForm, EmailForm, SignInForm
from resort.core.errors import Refusal
from resort.core.forms import show_refusal
from resort.core.password_reset import mail_reset_link
from resort.core.roles import Right

sign_in = public(LoginView.as_view(template_name="account/sign_in.html", form_class=SignInForm))
sign_out = public(LogoutView.as_view())


@needs(Right.SEE_TODAY)
def account_page(request: StaffRequest) -> HttpResponse:
    user, action, has_app = request.user, request.POST.get("action"), second_factor.is_on(request.user)

    def sent(name: str) -> Any:
        return request.POST if action == name else None

    password = _with_rule(PasswordChangeForm(user, sent("password")))
    email = EmailForm(sent("email"), user=user, prefix="email", initial={"email": user.email})
    app = (ConfirmedForm if has_app else CodeForm)(sent("app"), user=user, prefix="app")
    context: dict[str, Any] = {"password": password, "email": email, "app": app, "has_app": has_app}
    done = ""
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        done = "Your password is changed."
    elif email.is_valid():
        user.email, done = email.cleaned_data["email"], "Your address is saved."
        user.save(update_fields=["email"])
        audit.record(user, "E-mail address changed", user=user)
    elif app.is_valid() and has_app:
        second_factor.switch_off(user, by=user)
        done = "Two-factor sign-in is off."
    elif app.is_valid():
        try:
            context["recovery_codes"] = second_factor.switch_on(user, app.cleaned_data["code"])
        except Refusal as refusal:
            show_refusal(app, refusal)
    if done:
        messages.success(request, done)
        return redirect("account")
    if not has_app and "recovery_codes" not in context and (action == "app" or "app" in request.GET):
        address = second_factor.pending_device(user).config_url
        context["picture"] = segno.make(address).svg_data_uri(scale=4, light="white")
        context["key"] = address.partition("secret=")[2].partition("&")[0]
    return render(request, "account/account.html", context)


class _ForgottenForm(forms.Form):
    username = forms.CharField(max_length=150)


@public
def forgotten_password(request: HouseRequest) -> HttpResponse:
    form = _ForgottenForm(request.POST or None)
    if is_sent := settings.SENDS_MAIL and form.is_valid():
        mail_reset_link(form.cleaned_data["username"], origin=request.build_absolute_uri("/").rstrip("/"))
    return render(
        request,
        "account/forgotten.html",
        {"form": form, "is_sent": is_sent, "sends_mail": settings.SENDS_MAIL},
    )


class _Reset(PasswordResetConfirmView):
    """It signs nobody in, so a second factor is still asked for."""

    template_name, success_url = "account/reset.html", reverse_lazy("sign_in")

    def get_form(self, form_class: Any = None) -> Any:
        return _with_rule(super().get_form(form_class))

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        reset(username=form.user.username)
        audit.record(form.user, "Password reset by mail", user=None)
        messages.success(self.request, "Your password is changed. Sign in with it.")
        return response


reset_password = public(_Reset.as_view())


def _with_rule(form: Any) -> Any:
    form.fields["new_password1"].help_text, form.fields["new_password2"].help_text = PASSWORD_RULE, ""
    form.fields["new_password1"].widget.attrs.pop("autofocus", None)
    return form
