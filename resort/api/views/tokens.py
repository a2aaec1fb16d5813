"""The manager's page of API tokens."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort.api.models import Token
from resort.api.tokens import make_token, revoke_token
from resort_core.forms.fields import LineField, show_refusal
from resort_core.idempotency import KeyField, once, tell_outcome
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in


class TokenForm(forms.Form):
    name = LineField(label="What it is for", max_length=100)
    owner = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("name"),
        label="It acts as",
        help_text="Add a member of staff for each program, with the least role that will do.",
    )
    key = KeyField()


@needs(Right.MANAGE_PROPERTY)
def tokens_page(request: StaffRequest) -> HttpResponse:
    if "revoke" in request.POST:
        revoke_token(get_object_or_404(Token, pk=id_in(request, "revoke")), user=request.user)
        return redirect("api_tokens")
    form = TokenForm(request.POST or None)
    secret = ""
    if form.is_valid():
        given = form.cleaned_data
        try:
            made = once(form, lambda: make_token(name=given["name"], owner=given["owner"], user=request.user))
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            if made is None:
                tell_outcome(request, None)
                return redirect("api_tokens")
            form = TokenForm()
            secret = made
    tokens = Token.objects.select_related("user").order_by("-id")
    return render(request, "api/tokens.html", {"form": form, "secret": secret, "tokens": tokens})
