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
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, what, seconds=180, ignore=()):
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


@contextmanager
def running(command, **options):
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            yield
        finally:
            process.send_signal(signal.SIGINT)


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
            "-U",
            "postgres",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C",
            "--no-sync",
        ]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL, **options)
        server = [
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
        with running(server, **options):
            address = f"postgres://postgres@127.0.0.1:{port}"
            wait_for(lambda: psycopg.connect(address), "PostgreSQL", ignore=psycopg.OperationalError).close()
            yield port


@contextmanager
def redis_server():
    port = free_port()
    with running(["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]):
        wait_for(redis.Redis("127.0.0.1", port).ping, "Redis", ignore=redis.ConnectionError)
        yield port


if __name__ == "__main__":
    with postgres() as postgres_port, redis_server() as redis_port:
        ports = {"TEST_POSTGRES_PORT": str(postgres_port), "TEST_REDIS_PORT": str(redis_port)}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | ports))
