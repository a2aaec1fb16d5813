import json

import pytest

from resort.api.tokens import make_token


@pytest.fixture
def api(client, staff):
    """`api("post", "guests/", {...}, role="front_desk", key="k")`. The data of a GET is its query."""
    tokens = {role: make_token(name=role, owner=user, user=None) for role, user in staff.items()}

    def call(method, path, data=None, *, role="manager", key=None):
        headers = {"Authorization": f"Bearer {tokens.get(role, role)}"} | (
            {"Idempotency-Key": key} if key else {}
        )
        address = path if "/api/" in path else f"/api/v1/{path}"
        if method == "get":
            return client.get(address, data, headers=headers)
        body = data if isinstance(data, str) else json.dumps(data or {}, default=str)
        return client.generic(method.upper(), address, body, "application/json", headers=headers)

    call.tokens = tokens
    return call
