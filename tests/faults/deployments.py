"""The two ways to run Resort, each with the faults that can strike it."""

import os
import signal
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from types import SimpleNamespace

import redis

from tests.support import services
from tests.support.installation import Installation
from tests.support.processes import descendants

_REDIS_DOWN_FOR = 6


class Service:
    def __init__(self, resort, *arguments, **variables):
        self.start = partial(resort.start, *arguments, **variables)
        self.process = self.start()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def kill_and_restart(self):
        self.kill()
        time.sleep(0.5)
        self.process = self.start()

    def kill_one(self, words, random):
        """One of the processes below it, which it is to replace by itself."""
        if pids := [pid for pid, command in descendants(self.process.pid).items() if words in command]:
            with suppress(ProcessLookupError):
                os.kill(random.choice(pids), signal.SIGKILL)


@contextmanager
def production(folder, variables, random):
    with services.postgres() as database, services.redis_server() as broker, ExitStack() as running:
        addresses = {
            "DATABASE_URL": services.new_database(database.port),
            "REDIS_URL": f"redis://127.0.0.1:{broker.port}",
        }
        resort, outages = Installation(folder, **addresses | variables), []
        resort.set_up()
        token, binds = resort.open_for_business(), [f"127.0.0.1:{services.free_port()}" for _ in range(2)]
        webs = [Service(resort, "run", "web", RESORT_BIND=bind) for bind in binds]
        general, training, beat = (Service(resort, "run", name) for name in ("general", "training", "beat"))
        for service in (*webs, general, training, beat):
            running.callback(service.kill)

        def stop_redis():
            broker.stop(signal.SIGKILL)
            since = time.monotonic()
            time.sleep(_REDIS_DOWN_FOR)
            outages.append((since, time.monotonic()))
            broker.start()

        def crash_postgres():
            # It stops at once, and recovers from its log at the next start.
            database.stop(signal.SIGQUIT)
            database.start()

        faults = {
            "a web server killed": lambda: random.choice(webs).kill_and_restart(),
            "a web process killed": lambda: random.choice(webs).kill_one("gunicorn", random),
            "the general worker killed": general.kill_and_restart,
            "the training worker killed": training.kill_and_restart,
            "Redis flushed": redis.Redis("127.0.0.1", broker.port).flushall,
            "Redis stopped": stop_redis,
            "PostgreSQL crashed": crash_postgres,
        }
        urls = [f"http://{bind}" for bind in binds]
        yield SimpleNamespace(resort=resort, token=token, urls=urls, faults=faults, redis_outages=outages)


@contextmanager
def embedded(folder, variables, random):
    resort, port = Installation(folder, **variables), services.free_port()
    resort.set_up()
    token, server = resort.open_for_business(), Service(resort, "serve", f"--port={port}")
    faults = {
        "a web process killed": lambda: server.kill_one("gunicorn", random),
        "a process of the general worker killed": lambda: server.kill_one("--queues=general", random),
        "a process of the training worker killed": lambda: server.kill_one("--queues=training", random),
        "everything killed": server.kill_and_restart,
    }
    try:
        yield SimpleNamespace(
            resort=resort, token=token, urls=[f"http://127.0.0.1:{port}"], faults=faults, redis_outages=[]
        )
    finally:
        server.kill()
