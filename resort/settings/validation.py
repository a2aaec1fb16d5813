"""Reads environment variables, and notes each mistake in them for `resort.settings_check` to report."""

from collections.abc import Callable, Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_Value = TypeVar("_Value")
_ENGINES = ("django.db.backends.postgresql", "django.db.backends.sqlite3")


class Mistake(NamedTuple):
    setting: str
    # It does not quote the value, which may hold a password.
    fault: str


class Environment:
    """A variable with a mistake reads as its default, so that the settings load and all are found."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self._env = environ.Env()
        # Compose passes a setting that was left out as an empty one, so an empty one counts as missing.
        self._env.ENVIRON = {name: value for name, value in variables.items() if value.strip()}
        self.mistakes: list[Mistake] = []

    def text(self, name: str, default: str = "") -> str:
        return str(self._env.str(name, default))

    def needed(self, name: str, *, by: str) -> str:
        if self.text(by) and not self.text(name):
            self.mistakes.append(Mistake(name, f"is missing or empty. It is needed, because {by} is set."))
        return self.text(name)

    def read(self, name: str, parse: Callable[[str], _Value], default: _Value, *, must_be: str) -> _Value:
        """`parse` raises a `ValueError` for what it does not accept."""
        if not self.text(name):
            return default
        try:
            return parse(self.text(name))
        except ValueError:
            self.mistakes.append(Mistake(name, f"must be {must_be}."))
            return default

    def whole_number(self, name: str, default: int) -> int:
        return self.read(name, int, default, must_be="a whole number")

    def web_address(self, name: str, default: str = "") -> str:
        return self.read(name, _web_address, default, must_be="an address such as https://hotel.example")

    def networks(self, name: str, default: str = "") -> list[IPv4Network | IPv6Network]:
        must_be = "addresses or networks with commas between them, such as 10.0.0.5,192.168.0.0/16"
        return self.read(name, _networks, _networks(default), must_be=must_be)


def database(url: str) -> dict[str, Any]:
    if urlsplit(url).scheme not in environ.Env.DB_SCHEMES:
        raise ValueError
    options: dict[str, Any] = environ.Env.db_url_config(url)
    if options["ENGINE"] not in _ENGINES:
        raise ValueError
    return options


def mail_server(url: str) -> dict[str, Any]:
    try:
        return dict(environ.Env.email_url_config(url))
    except ImproperlyConfigured:
        raise ValueError from None


def mailbox(url: str) -> str:
    return _server_address(url, "imaps", "imap")


def redis_server(url: str) -> str:
    """As Celery reads it: without a host, it is this machine."""
    if urlsplit(url).scheme not in ("redis", "rediss", "redis+socket"):
        raise ValueError
    _check_port(url)
    return url


def bind_address(address: str) -> str:
    """As gunicorn reads it: a host with or without a port, or a socket."""
    if not address.startswith(("unix:", "fd://")):
        _check_port(f"//{address.removeprefix('tcp://')}")
    return address


def _web_address(url: str) -> str:
    return _server_address(url.rstrip("/"), "http", "https")


def _server_address(url: str, *schemes: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in schemes or not parts.hostname:
        raise ValueError
    _check_port(url)
    return url


def _check_port(url: str) -> None:
    """Asking for a port that is no number from 0 to 65535 raises the `ValueError`."""
    _ = urlsplit(url).port


def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(name.strip()) for name in text.split(",") if name]
