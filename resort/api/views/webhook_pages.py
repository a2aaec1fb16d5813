"""The manager's pages of webhooks."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort.api.webhooks import changes
from resort.api.webhooks.event_types import EventType
from resort.api.webhooks.models import LONGEST_ADDRESS, Delivery, Webhook
from resort.api.webhooks.status import first_failing, with_status
from resort_core import audit
from resort_core.audit_events import Deleted
from resort_core.forms.fields import LineField, show_refusal
from resort_core.idempotency import KeyField, KeyForm, once, tell_outcome
from resort_core.models import AuditEntry
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, page_of
from resort_core.web.stale_forms import reload_stale_form, seen_in

_CHANGES_SHOWN = 10


class WebhookForm(forms.Form):
    name = LineField(label="What it is for", max_length=100, help_text="Such as “Door locks”.")
    url = forms.CharField(
        label="Address",
        max_length=LONGEST_ADDRESS,
        help_text="The maker of the other program tells you this. It begins with https://.",
    )
    types = forms.MultipleChoiceField(
        label="Events",
        choices=EventType.choices,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one event."},
    )


class NewWebhookForm(WebhookForm):
    key = KeyField()


@needs(Right.MANAGE_PROPERTY)
def webhooks_page(request: StaffRequest) -> HttpResponse:
    entries = AuditEntry.objects.filter(subject_type=Webhook._meta.label_lower, data__kind=Deleted.kind())
    context = {"webhooks": with_status(), "trail": entries.select_related("user").order_by("-id")[:5]}
    return render(request, "api/webhooks/list.html", context)


@needs(Right.MANAGE_PROPERTY)
def new_webhook(request: StaffRequest) -> HttpResponse:
    form = NewWebhookForm(request.POST or None)
    if form.is_valid():
        given = {name: form.cleaned_data[name] for name in WebhookForm.base_fields}
        try:
            made = once(form, lambda: changes.add_webhook(**given, user=request.user))
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            if made:
                return _secret_page(request, *made, is_new=True)
            tell_outcome(request, None)
            return redirect("webhooks")
    return render(request, "api/webhooks/form.html", {"form": form})


@needs(Right.MANAGE_PROPERTY)
def edit_webhook(request: StaffRequest, pk: int) -> HttpResponse:
    webhook = get_object_or_404(Webhook, pk=pk)
    initial = {"name": webhook.name, "url": webhook.url, "types": webhook.events}
    form = WebhookForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            changes.change_webhook(webhook, **form.cleaned_data, user=request.user, seen=seen_in(request))
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, "Saved." if form.has_changed() else "Nothing was different.")
            return redirect(webhook)
    context = {"form": form, "webhook": webhook, "version": audit.version(webhook)}
    return render(request, "api/webhooks/form.html", context)


@needs(Right.MANAGE_PROPERTY)
def webhook_page(request: StaffRequest, pk: int) -> HttpResponse:
    if "remove" in request.POST:
        changes.remove_webhook(Webhook(pk=pk), user=request.user)
        messages.success(request, "The webhook is removed.")
        return redirect("webhooks")
    webhook = get_object_or_404(with_status(), pk=pk)
    if request.method == "POST":
        return _act_once(request, webhook)
    deliveries = webhook.deliveries.order_by("-id")
    context = {
        "webhook": webhook,
        "events": [EventType(name).label for name in webhook.events],
        "failing": first_failing(webhook),
        "given_up": changes.given_up(webhook).count(),
        "page": page_of(deliveries, request),
        "trail": audit.trail(webhook)[:_CHANGES_SHOWN],
    }
    return render(request, "api/webhooks/webhook.html", context)


def _act_once(request: StaffRequest, webhook: Webhook) -> HttpResponse:
    form = KeyForm(request.POST)
    if not form.is_valid():
        return redirect(webhook)
    try:
        if "renew" not in request.POST:
            tell_outcome(request, once(form, lambda: _act(request, webhook)))
        elif secret := once(form, lambda: changes.renew_secret(webhook, user=request.user)):
            return _secret_page(request, webhook, secret, is_new=False)
        else:
            tell_outcome(request, None)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(webhook)


def _act(request: StaffRequest, webhook: Webhook) -> str:
    """Does what the button stands for, and says so."""
    user = request.user
    if "pause" in request.POST:
        changes.pause(webhook, user=user)
        return "It is paused."
    if "resume" in request.POST:
        changes.resume(webhook, user=user)
        return "It is running again."
    if "test" in request.POST:
        changes.send_test(webhook, user=user)
        return "The test is on its way. Its outcome appears under Deliveries."
    if "resend_given_up" in request.POST:
        chosen = changes.given_up(webhook)
    else:
        chosen = Delivery.objects.filter(pk=id_in(request, "resend"))
    count = changes.resend(webhook, chosen, user=user)
    return f"{plural(count, 'event is', 'events are')} queued again."


def _secret_page(request: StaffRequest, webhook: Webhook, secret: str, *, is_new: bool) -> HttpResponse:
    """No redirect comes first, because the secret would have to wait in a cookie or the session."""
    context = {"webhook": webhook, "secret": secret, "is_new": is_new}
    return render(request, "api/webhooks/secret.html", context)
