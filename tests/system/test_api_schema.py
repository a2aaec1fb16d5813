import os
import subprocess

import pytest
import requests

from tests.support.installation import Installation

pytestmark = pytest.mark.own_database
_CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(tmp_path):
    resort = Installation(tmp_path, API_RATE="1000000")
    resort.set_up()
    bearer = f"Bearer {resort.open_for_business()}"
    with resort.web() as url, requests.Session() as api:
        api.headers["Authorization"] = bearer
        today = api.get(f"{url}/api/v1/property/").json()["business_date"]
        room = {"room_type": 1, "plan": 1, "arrival": today, "departure": today, "adults": 1}
        records = {
            "reservations": {"new_guest": {"name": "Ada"}, "rooms": [room]},
            "charges": {"reservation": 1, "kind": "spa", "price": "9"},
            "payments": {"reservation": 1, "method": "cash", "amount": "9"},
            "invoices": {"reservation": 1},
            "inquiries": {"guest": "Bo"},
        }
        for name, record in records.items():
            assert api.post(f"{url}/api/v1/{name}/", json=record).status_code == 201
        json = {"Content-Type": "application/json"}
        for chunks, status in (([b'{"name"', b': "Chunked"}'], 201), ([b" " * 600_000] * 2, 413)):
            assert api.post(f"{url}/api/v1/guests/", iter(chunks), headers=json).status_code == status
        options = [
            f"--checks={_CHECKS}",
            "--phases=coverage,fuzzing",
            "--seed=1",
            "--generation-database=none",
        ]
        options += [
            f"--header=Authorization: {bearer}",
            f"--max-examples={os.environ.get('API_EXAMPLES', 5)}",
        ]
        result = subprocess.run(
            [resort.program.with_name("schemathesis"), "run", f"{url}/api/v1/schema/", *options],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    print(result.stdout[-1500:])
    assert result.returncode == 0, result.stdout[-9000:] + (tmp_path / "services.log").read_text()[-3000:]
