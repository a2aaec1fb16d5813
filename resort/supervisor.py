"""Runs the web server, the workers and beat as one, for `resort serve` and `resort demo`."""

import logging
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from django.conf import settings

from resort.services import service_commands, service_environment
from resort_core.refusals import Refusal

logger = logging.getLogger(__name__)

_STOP_SECONDS = 8
# A service that fails this often within a minute will not be mended by another start.
_MAX_DEATHS = 5


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        # A host name that is not found has a negative number, which the system has no words for.
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
        raise Refusal(
            "cannot_listen",
            "Cannot listen on {host}, port {port}: {cause}. Choose another with --port.",
            host=host,
            port=port,
            cause=cause,
        ) from None
    # gunicorn does not set this on a socket that it is handed, and each reply would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    # Nobody can browse to "all addresses".
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    if ":" in host:
        host = f"[{host}]"
    return str(settings.RESORT_URL or f"http://{host}:{port}")


class Supervisor:
    def __init__(self, listener: socket.socket) -> None:
        self._listener = listener
        self._commands = service_commands(f"fd://{listener.fileno()}")
        self._processes: dict[str, subprocess.Popen[bytes]] = {}
        self._deaths: list[float] = []
        self._is_stopping = False

    def run(self, *, is_ready: Callable[[], bool], on_ready: Callable[[], None]) -> None:
        """Until Ctrl-C or SIGTERM. A service that dies is started again."""
        signal.signal(signal.SIGINT, self._ask_to_stop)
        signal.signal(signal.SIGTERM, self._ask_to_stop)
        # Under nohup, a terminal that closes must not stop it.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._ask_to_stop)
        # The services join this shell's process group. Its input ends when this process does,
        # even by SIGKILL, and it then takes the group with it.
        self._guard = subprocess.Popen(
            ["sh", "-c", "read _; kill -KILL 0"], stdin=subprocess.PIPE, process_group=0
        )
        try:
            for name in self._commands:
                self._start(name)
            announced = False
            while not self._is_stopping:
                self._restart_dead()
                if not announced and is_ready():
                    on_ready()
                    announced = True
                time.sleep(0.25)
        finally:
            self._stop()

    def _ask_to_stop(self, number: int, frame: FrameType | None) -> None:
        self._is_stopping = True

    def _start(self, name: str) -> None:
        self._processes[name] = subprocess.Popen(
            self._commands[name],
            cwd=settings.PACKAGE.parent,
            env=service_environment(),
            stdin=subprocess.DEVNULL,
            pass_fds=[self._listener.fileno()] if name == "web" else [],
            process_group=self._guard.pid,
        )

    def _restart_dead(self) -> None:
        for name, process in self._processes.items():
            if process.poll() is None or self._is_stopping:
                continue
            # One that was killed has not failed, and must not take the others down.
            if process.returncode >= 0:
                self._count_failure(name)
            logger.warning(
                "The %s service stopped with status %s and is started again.", name, process.returncode
            )
            self._start(name)

    def _count_failure(self, name: str) -> None:
        now = time.monotonic()
        self._deaths = [moment for moment in self._deaths if now - moment < 60]
        self._deaths.append(now)
        if len(self._deaths) > _MAX_DEATHS:
            raise Refusal(
                "service_keeps_stopping",
                "The {name} service keeps stopping. Its messages are above.",
                name=name,
            )

    def _stop(self) -> None:
        for process in self._processes.values():
            process.terminate()
        deadline = time.monotonic() + _STOP_SECONDS
        for process in self._processes.values():
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
        # A job that is cut short here is taken up again at the next start.
        os.killpg(self._guard.pid, signal.SIGKILL)
        for process in (*self._processes.values(), self._guard):
            process.wait()
