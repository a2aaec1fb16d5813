"""A channel's connection, with a form for each protocol."""

from typing import Any

from django import forms
from django.utils.crypto import salted_hmac

from resort_channels.connection.rules import ConnectionDetails, why_not_save
from resort_channels.models import Channel
from resort_core.forms.fields import LineField, show_refusal
from resort_core.idempotency import KeyForm

_CHANNEX_SYSTEMS = {
    "https://staging.channex.io/api/v1": "Staging, for trying it out",
    "https://app.channex.io/api/v1": "Production",
}
_OTHER = "other"


def _secret_field(label: str, *, strip: bool) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, max_length=500, required=False, strip=strip, widget=widget)


class ConnectionForm(KeyForm):
    name = LineField(max_length=60, help_text="Its requests and bookings carry this name.")
    url = forms.URLField(label="Address", max_length=500, required=False, assume_scheme="https")
    is_active = forms.BooleanField(
        label="In use", required=False, help_text="Otherwise no request or booking is taken from it."
    )

    def __init__(self, data: Any, *, channel: Channel) -> None:
        self.channel = channel
        super().__init__(data, initial=self.stored_entries())
        if channel.secret:
            self.fields["secret"].help_text = "One is stored. Leave this empty to keep it."
        else:
            self.fields["secret"].help_text = "It is stored encrypted, and never shown again."

    def stored_entries(self) -> dict[str, Any]:
        names = ("name", "hotel_code", "url", "username", "accepts_pushes", "is_active")
        return {name: getattr(self.channel, name) for name in names}

    def details(self) -> ConnectionDetails:
        entries = {name: value for name, value in self.cleaned_data.items() if name not in ("key", "system")}
        return ConnectionDetails(**entries)

    def clean(self) -> None:
        # `once` stores a plain hash of the entries, from which a weak password could be guessed.
        if self.data.get("secret"):
            entries: Any = self.data
            self.data = entries.copy()
            self.data["secret"] = salted_hmac("resort.channel_form", entries["secret"]).hexdigest()
        if not self.errors:
            for refusal in why_not_save(self.channel, self.details()):
                show_refusal(self, refusal)


class AlpineBitsForm(ConnectionForm):
    hotel_code = LineField(max_length=16, help_text="Your property's code at the portal.")
    username = LineField(max_length=100, required=False, widget=forms.TextInput({"autocomplete": "off"}))
    secret = _secret_field("Password", strip=False)
    accepts_pushes = forms.BooleanField(
        label="The portal sends its requests and bookings to Resort",
        required=False,
        help_text="Resort makes a login for it, and shows that once.",
    )


class ChannexForm(ConnectionForm):
    system = forms.ChoiceField(choices={**_CHANNEX_SYSTEMS, _OTHER: "Another address"})
    hotel_code = LineField(
        label="Property id", max_length=40, help_text="From the property's page in Channex."
    )
    secret = _secret_field("API key", strip=True)

    def __init__(self, data: Any, *, channel: Channel) -> None:
        super().__init__(data, channel=channel)
        self.fields["url"].label = "Another address"
        self.fields["url"].help_text = "Only if you chose that. It ends in /api/v1."

    def stored_entries(self) -> dict[str, Any]:
        entries = super().stored_entries()
        if not self.channel.pk:
            return entries | {"name": "Channex"}
        if self.channel.url in _CHANNEX_SYSTEMS:
            return entries | {"system": self.channel.url, "url": ""}
        return entries | {"system": _OTHER}

    def clean(self) -> None:
        system = self.cleaned_data.get("system", _OTHER)
        typed = self.cleaned_data.get("url", "").rstrip("/")
        self.cleaned_data["url"] = typed if system == _OTHER else system
        if system == _OTHER and not typed and not self.has_error("url"):
            self.add_error("url", "Enter the address, or choose staging or production.")
        elif typed and system != _OTHER and typed not in (system, self.channel.url):
            self.add_error("url", "Choose “Another address” as the system, or leave this empty.")
        super().clean()


FORMS: dict[str, type[ConnectionForm]] = {
    Channel.Protocol.ALPINEBITS: AlpineBitsForm,
    Channel.Protocol.CHANNEX: ChannexForm,
}
