"""Whose request this is, behind the proxies that TRUSTED_PROXIES names."""

from ipaddress import IPv4Address, IPv6Address

from django.conf import settings
from django.http import HttpRequest
from python_ipware.modern.parsers import parse_ip


def client_address(request: HttpRequest) -> IPv4Address | IPv6Address | None:
    """The nearest hop that is no trusted proxy. What stands before it is the visitor's own claim.

    ipware reads each hop. Its own choice among them needs a fixed row of proxies, where we allow any number.
    """
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    client = None
    for hop in reversed([*forwarded, request.META["REMOTE_ADDR"]]):
        address = parse_ip(hop)
        if address is None:
            break
        client = address
        if not any(address in network for network in settings.TRUSTED_PROXIES):
            break
    return client
