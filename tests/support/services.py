"""Throwaway PostgreSQL and Redis servers on loopback.

`python -m tests.support.services COMMAND...` runs a command with both, and names their ports in
TEST_POSTGRES_PORT and TEST_REDIS_PORT. Without those, the tests start their own.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, what, seconds=300, ignore=()):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if result := condition():
                return result
        except ignore:
            pass
        time.sleep(0.1)
    raise TimeoutError(f"Gave up waiting for {what}")


def find_initdb():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return found and Path(found).resolve()


class Server:
    """It can be stopped and started again, on the same port and with the same data."""

    def __init__(self, command, port, connect, **options):
        self.command, self.port, self.connect, self.options = command, port, connect, options

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, **quiet, **self.options)
        wait_for(
            self.connect, self.command[0], ignore=(psycopg.OperationalError, redis.ConnectionError, OSError)
        )

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait()


@contextmanager
def postgres():
    initdb, port = find_initdb(), free_port()
    with tempfile.TemporaryDirectory(prefix="resort-postgres-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        setup = [
            initdb,
            "-D",
            folder,
            *["-U", "postgres", "-A", "trust", "-E", "UTF8"],
            "--locale=C",
            "--no-sync",
        ]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL, **options)
        command = [
            initdb.with_name("postgres"),
            "-D",
            folder,
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            folder,
        ]

        def connect():
            with psycopg.connect(f"postgres://postgres@127.0.0.1:{port}"):
                return True

        with Server(command, port, connect, **options) as server:
            yield server


def redis_server():
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return Server(command, port, redis.Redis("127.0.0.1", port).ping)


def new_database(port):
    """Its URL."""
    server, name = f"postgres://postgres@127.0.0.1:{port}", f"resort_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


if __name__ == "__main__":
    with postgres() as database, redis_server() as broker:
        ports = {"TEST_POSTGRES_PORT": str(database.port), "TEST_REDIS_PORT": str(broker.port)}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | ports))
