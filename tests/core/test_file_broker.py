import pytest
from kombu import Connection

from resort.celery import app


@pytest.mark.parametrize("content", [b"", b'{"body": "W1', b"{}", b"[]", b"null", bytes(40), b"\xff\xfe"])
def test_broken_broker_message(tmp_path, content):
    folders = dict.fromkeys(("data_folder_in", "data_folder_out", "control_folder"), str(tmp_path))
    (tmp_path / "0_broken.work.msg").write_bytes(content)
    (tmp_path / "work.exchange").write_bytes(content)
    with Connection(transport=app.conf.broker_transport, transport_options=folders) as broker:
        queue = broker.SimpleQueue("work", no_ack=True)
        queue.put({"job": 1})
        queue.put({"job": 2})
        assert [queue.get_nowait().payload for _ in range(2)] == [{"job": 1}, {"job": 2}]
    assert {path.name for path in tmp_path.iterdir()} == {"0_broken.work.broken", "work.exchange"}
