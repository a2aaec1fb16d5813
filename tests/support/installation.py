"""The real `resort` command in a folder of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.support.services import wait_for

PASSWORD = "lantern-harbour-42"


class Installation:
    def __init__(self, folder, program=None, **variables):
        self.folder, self.home = folder, folder / "home"
        self.program = program or Path(sys.executable).with_name("resort")
        self.env = os.environ | {"RESORT_HOME": str(self.home)} | variables

    def run(self, *arguments, input=None, check=True):
        result = subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            input=input,
            capture_output=True,
            text=True,
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def python(self, code):
        return self.run("shell", "--verbosity=0", "-c", code).stdout.strip()

    def set_up(self):
        house = ["--name=Test Resort", "--time-zone=Europe/Lisbon", "--currency=EUR", "--country=PT"]
        self.run("setup", *house, "--manager=boss", "--rooms=Double=101-120", input=PASSWORD)

    @contextmanager
    def serving(self, command="serve", *arguments, until="Ctrl-C"):
        log = self.folder / "serve.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [self.program, command, "--port=0", *map(str, arguments)],
                env=self.env,
                cwd=self.folder,
                stdout=output,
                stderr=output,
            )
        try:
            wait_for(
                lambda: until in log.read_text() or process.poll() is not None, "the server", seconds=240
            )
            assert process.poll() is None, log.read_text()
            url = re.search(r"running at (\S+)/", log.read_text())[1]
            yield SimpleNamespace(process=process, url=url, log=log)
        finally:
            process.terminate()
            process.wait(60)
