"""kombu's file transport, made safe against files that are empty or half written.

A power cut or a full disk leaves such a file, and kombu's own reader would end the worker on it.
"""

import logging
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils import json

logger = logging.getLogger(__name__)


class Channel(filesystem.Channel):
    # Without fan-out, bindings stay in memory, so there is no file of them that could break.
    supports_fanout = False

    def get_table(self, exchange: str) -> Any:
        return virtual.Channel.get_table(self, exchange)

    def _put(self, queue: str, message: Any, **options: Any) -> None:  # type: ignore[override]
        """The file gets the name that workers look for only when it is whole."""
        path = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg")
        draft = path.with_suffix(".draft")
        try:
            draft.write_text(json.dumps(message), encoding="utf-8")
            draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            # Another worker may take it first.
            with suppress(FileNotFoundError):
                if message := _message_in(path):
                    path.unlink()
                    return message
                path.rename(path.with_suffix(".broken"))
                logger.warning("The broker's file %s is broken, and was set aside.", path.name)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel


def _message_in(path: Path) -> dict[str, Any] | None:
    try:
        message = json.loads(path.read_bytes())
        is_whole = "body" in message and "delivery_tag" in message["properties"]
    except (ValueError, TypeError, KeyError):
        return None
    return dict(message) if is_whole else None
