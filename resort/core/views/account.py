from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpResponse
from django.shortcuts import redirect, render

from resort.core.access import StaffRequest, needs, public
from resort.core.account_forms import SignInForm
from resort.core.roles import Right

sign_in = public(LoginView.as_view(template_name="account/sign_in.html", form_class=SignInForm))
sign_out = public(LogoutView.as_view())


@needs(Right.SEE_TODAY)
def change_password(request: StaffRequest) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None)
    form.fields["new_password1"].help_text = "At least 10 characters, and not a common one."
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("dashboard")
    return render(request, "form_page.html", {"title": "Change your password", "form": form})
