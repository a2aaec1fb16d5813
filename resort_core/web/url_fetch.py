"""Fetches an address that a user typed, without letting it reach this machine's own network."""

import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, NamedTuple
from urllib.parse import urljoin

import certifi
import urllib3
from django.conf import settings
from urllib3.util import Url, parse_url

from resort_core.refusals import Refusal

SECONDS = 20
_REDIRECTS = 3
# These carry an IPv4 address inside, which may be a private one.
_TUNNELS = [ip_network(name) for name in ("64:ff9b::/96", "2002::/16", "::/96", "fec0::/10")]


def _ip(address: str) -> IPv4Address | IPv6Address:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        return ip.ipv4_mapped or ip
    return ip


def _is_in_own_network(address: str) -> bool:
    return any(_ip(address) in network for network in settings.CALENDAR_NETWORKS)


def is_allowed(address: str) -> bool:
    ip = _ip(address)
    is_tunnel = any(ip in network for network in _TUNNELS)
    is_public = ip.is_global and not ip.is_multicast and not is_tunnel
    return is_public or _is_in_own_network(address)


def check_addresses(url: Url, addresses: list[str], *, needs_https: bool) -> None:
    """`addresses` are the host's. With `needs_https`, plain http may go only to the operator's networks."""
    if not all(map(is_allowed, addresses)):
        raise Refusal("private_address", "The address is in a private network.")
    if needs_https and url.scheme == "http" and not all(map(_is_in_own_network, addresses)):
        raise Refusal("address_without_https", "The address must begin with https://.")


def parse_web_address(address: str) -> Url:
    try:
        url = parse_url(address)
    except ValueError:
        raise Refusal("not_a_web_address", "This is not a web address.") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise Refusal("address_without_https", "The address must begin with https://.")
    return url


def fetch(address: str, *, max_bytes: int) -> bytes:
    """A refusal never quotes the address, which may hold a secret."""
    deadline = time.monotonic() + SECONDS
    for _ in range(_REDIRECTS + 1):
        with _reply_to("GET", address, {}) as reply:
            target = reply.get_redirect_location()
            if target:
                address = urljoin(address, target)
            elif reply.status == 200:
                return _body(reply, max_bytes, deadline)
            else:
                raise Refusal("fetch_bad_status", "It answered with status {status}.", status=reply.status)
    raise Refusal("fetch_redirect_loop", "It redirects too often.")


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


def call(
    method: str,
    address: str,
    headers: dict[str, str],
    body: bytes | None = None,
    *,
    max_bytes: int,
    needs_https: bool = False,
) -> Reply:
    """It follows no redirect, which would hand the login to another host."""
    deadline = time.monotonic() + SECONDS
    with _reply_to(method, address, headers, body, needs_https) as reply:
        return Reply(reply.status, reply.headers, _body(reply, max_bytes, deadline))


@contextmanager
def _reply_to(
    method: str, address: str, headers: dict[str, str], body: bytes | None = None, needs_https: bool = False
) -> Iterator[urllib3.BaseHTTPResponse]:
    url = parse_web_address(address)
    headers = headers | {"Host": url.netloc or "", "User-Agent": "Resort"}
    try:
        with _pool(url, needs_https) as pool:
            reply = pool.urlopen(
                method, url.request_uri, body, headers, redirect=False, preload_content=False
            )
            with reply:
                yield reply
    # First, because urllib3 makes it a kind of time-out.
    except urllib3.exceptions.NewConnectionError:
        raise Refusal("fetch_unreachable", "It cannot be reached.") from None
    except (urllib3.exceptions.TimeoutError, TimeoutError):
        raise Refusal("fetch_timed_out", "It did not answer in time.") from None
    except urllib3.exceptions.SSLError:
        raise Refusal("fetch_bad_certificate", "Its certificate is not valid.") from None
    except (urllib3.exceptions.HTTPError, OSError, ValueError):
        raise Refusal("fetch_broke_off", "It cannot be reached, or its answer broke off.") from None


def _pool(url: Url, needs_https: bool) -> urllib3.HTTPConnectionPool:
    """Connects to the very address that was checked: a second look-up could give another."""
    host = (url.host or "").strip("[]")
    found = sorted(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    addresses = [str(socket_address[0]) for *_, socket_address in found]
    check_addresses(url, addresses, needs_https=needs_https)
    if url.scheme == "http":
        return urllib3.HTTPConnectionPool(addresses[0], url.port, timeout=SECONDS, retries=False)
    names: dict[str, Any] = {"server_hostname": host, "assert_hostname": host, "ca_certs": certifi.where()}
    return urllib3.HTTPSConnectionPool(addresses[0], url.port, timeout=SECONDS, retries=False, **names)


def _body(reply: urllib3.BaseHTTPResponse, max_bytes: int, deadline: float) -> bytes:
    body = bytearray()
    while chunk := reply.read1(65_536):
        body += chunk
        if len(body) > max_bytes:
            raise Refusal(
                "fetch_too_large",
                "Its answer is over the limit of {megabytes:g} MB.",
                megabytes=max_bytes / 10**6,
            )
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)
