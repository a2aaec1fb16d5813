import json

import pytest

from resort_channels.adapters import adapter_for, shake_hands
from resort_channels.alpinebits.client import Client
from resort_channels.alpinebits.handshake import Agreement, Service, agreement_in, guest_requests_version
from resort_channels.alpinebits.messages import Receipt
from resort_channels.alpinebits.protocol import E
from resort_channels.models import Channel
from resort_core.encrypted_secrets import encrypt
from resort_core.refusals import Refusal
from tests.support.fake_alpinebits import ACTIONS, HOTEL_CODE, PASSWORD, USERNAME

COUNTS = "OTA_HotelInvCountNotif"


def agreement(said):
    return agreement_in(E.OTA_PingRS(E.Warnings(E.Warning(said, Type="11"))), takes_gzip=False)


def free_rooms(*capabilities):
    return {"action": f"action_{COUNTS}", "supports": [f"{COUNTS}_accept_{each}" for each in capabilities]}


def test_each_action_has_its_newest_version_and_only_that_versions_capabilities():
    versions = [
        {"version": "2022-10", "actions": [free_rooms("categories", "rooms")]},
        {"version": "2020-10", "actions": [free_rooms("deltas"), {"action": "action_OTA_Read"}]},
        {"version": "2024-10", "actions": [{"action": "action_OTA_Ping"}]},
        {"version": "2099-10", "actions": [free_rooms("deltas")]},
    ]
    assert agreement(json.dumps({"versions": versions})) == Agreement(
        free_rooms=Service("2022-10", ["accept_categories"]), guest_requests=Service("2020-10")
    )


@pytest.mark.parametrize("said", ["", "[]", '{"versions": [{"version": "2024-10", "actions": [1]}]}'])
def test_json_of_another_shape_agrees_nothing(said):
    assert not agreement(said).is_of_use


def test_a_portal_that_turns_down_newer_headers_is_asked_with_older_ones(connect, rates):
    portal, channel = connect(versions=["2018-10", "2020-10"])
    assert {call.version for call in portal.calls} == {"2020-10"}
    # The same answer again changes nothing, so nothing is worked out again.
    channel.refresh_from_db()
    shake_hands(channel)
    assert Channel.objects.get().setup_stamp == channel.setup_stamp


def test_a_portal_with_only_guest_requests_has_no_topics(connect):
    portal, channel = connect(is_live=False, lacks=["Inventory", "FreeRooms", "RatePlans"])
    assert adapter_for(channel).topics() == []
    portal.guest_requests["7"] = (
        '<HotelReservation ResStatus="Cancelled"><UniqueID ID="7"/></HotelReservation>'
    )
    client = Client(portal.url, USERNAME, PASSWORD)
    version = guest_requests_version(channel.agreed)
    assert [each.id for each in client.guest_requests(version, HOTEL_CODE)] == ["7"]
    client.acknowledge(version, [Receipt("7", is_cancellation=True)])
    assert client.guest_requests(version, HOTEL_CODE) == []


def test_a_portal_with_nothing_of_use_is_refused(connect):
    with pytest.raises(Refusal, match="none of the versions"):
        connect(lacks=ACTIONS)


def test_a_portal_that_is_down_is_not_said_to_lack_a_version(connect):
    portal, channel = connect(is_live=False)
    portal.is_down = True
    with pytest.raises(Refusal, match=r"^The portal is out of service"):
        shake_hands(channel)


def test_a_wrong_password_is_named(connect):
    with pytest.raises(Refusal, match=r"status 401.*username/password"):
        connect(columns={"secret": encrypt("wrong")})


def test_a_password_that_the_portal_quotes_is_not_shown(connect):
    portal, channel = connect(is_live=False)
    portal.respond = lambda headers, body: (401, f"ERROR:{PASSWORD} is wrong")
    with pytest.raises(Refusal, match=r"ERROR:\.\.\. is wrong"):
        shake_hands(channel)


@pytest.mark.parametrize("takes_gzip", [False, True])
def test_gzip_only_when_offered_and_never_for_the_handshake(connect, rates, takes_gzip):
    portal, channel = connect(takes_gzip=takes_gzip)
    shake_hands(channel)
    assert [call.is_compressed for call in portal.calls] == [False, *[takes_gzip] * 3, False]
    assert portal.plans
