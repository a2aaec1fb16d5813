from typing import Any

import segno
from axes.utils import reset
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView, LogoutView, PasswordResetConfirmView
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone

from resort_core import audit, second_factor
from resort_core.access import HotelRequest, StaffRequest, needs, public
from resort_core.forms.account import (
    PASSWORD_RULE,
    CodeForm,
    ConfirmedForm,
    EmailForm,
    SecondStepForm,
    SignInForm,
)
from resort_core.forms.base import show_refusal
from resort_core.models import User
from resort_core.password_reset import mail_reset_link
from resort_core.refusals import Refusal
from resort_core.roles import Right

_HALF_WAY = "password_given"
_CODE_SECONDS = 300


class _SignIn(LoginView):
    template_name = "core/account/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        if not second_factor.is_on(user := form.get_user()):
            return super().form_valid(form)
        self.request.session.cycle_key()
        until = timezone.now().timestamp() + _CODE_SECONDS
        self.request.session[_HALF_WAY] = [
            user.pk,
            user.get_session_auth_hash(),
            until,
            self.get_success_url(),
        ]
        return redirect("second_step")


@public
def second_step(request: HotelRequest) -> HttpResponse:
    pk, password_hash, until, target = request.session.get(_HALF_WAY, (0, "", 0, ""))
    user = User.objects.filter(pk=pk, is_active=True).first()
    if not user or user.get_session_auth_hash() != password_hash or timezone.now().timestamp() > until:
        return redirect("sign_in")
    form = SecondStepForm(request.POST or None)
    if form.is_valid():
        if second_factor.accepts(user, form.cleaned_data["code"]):
            del request.session[_HALF_WAY]
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            return redirect(target)
        form.add_error("code", "This code is not right, or came too soon: each wrong one doubles the wait.")
    return render(request, "core/account/second_step.html", {"form": form})


sign_in = public(_SignIn.as_view())
sign_out = public(LogoutView.as_view())


@needs(Right.SEE_TODAY)
def account_page(request: StaffRequest) -> HttpResponse:
    user = request.user
    action = request.POST.get("action")
    has_app = second_factor.is_on(request.user)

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
        user.email = email.cleaned_data["email"]
        done = "Your address is saved."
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
    return render(request, "core/account/account.html", context)


class _ForgottenForm(forms.Form):
    username = forms.CharField(max_length=150)


@public
def forgotten_password(request: HotelRequest) -> HttpResponse:
    form = _ForgottenForm(request.POST or None)
    if is_sent := settings.SENDS_MAIL and form.is_valid():
        mail_reset_link(form.cleaned_data["username"], origin=request.build_absolute_uri("/").rstrip("/"))
    return render(
        request,
        "core/account/forgotten.html",
        {"form": form, "is_sent": is_sent, "sends_mail": settings.SENDS_MAIL},
    )


class _Reset(PasswordResetConfirmView):
    """It signs nobody in, so a second factor is still asked for."""

    template_name = "core/account/reset.html"
    success_url = reverse_lazy("sign_in")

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
    form.fields["new_password1"].help_text = PASSWORD_RULE
    form.fields["new_password2"].help_text = ""
    for field in form.fields.values():
        field.widget.attrs.pop("autofocus", None)
    return form
