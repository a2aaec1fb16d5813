from ipaddress import ip_network

import pytest
from django.test import RequestFactory
from hypothesis import given
from hypothesis import strategies as st

from resort_core.web.trusted_proxies import client_address

CLAIMS = st.lists(
    st.ip_addresses().map(str) | st.sampled_from(["127.0.0.1", '"', "for=1.2.3.4", ""]) | st.text()
)


def seen(peer, forwarded=""):
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    return str(client_address(request))


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("127.0.0.1", "203.0.113.7:5000, 127.0.0.2", "203.0.113.7"),
        ("::ffff:127.0.0.1", "[2001:db8::9]:443", "2001:db8::9"),
        ("10.0.0.1", "203.0.113.7", "10.0.0.1"),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_not_trusted(peer, forwarded, client):
    assert seen(peer, forwarded) == client


def test_any_number_of_proxies_may_be_trusted(settings):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert seen("10.0.0.1", "1.2.3.4, 203.0.113.7, 10.1.1.1, 10.2.2.2") == "203.0.113.7"
    assert seen("127.0.0.1", "203.0.113.7") == "127.0.0.1"


@given(CLAIMS)
def test_a_visitor_cannot_forge_their_address(claims):
    assert seen("203.0.113.7", ",".join(claims)) == "203.0.113.7"
    assert seen("127.0.0.1", ",".join([*claims, "203.0.113.7"])) == "203.0.113.7"
