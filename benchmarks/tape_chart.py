"""Frame times of the tape chart with 500 full rooms, in Chromium.

python -m benchmarks.tape_chart algarve_resort.csv
"""

import re
import shutil
import subprocess
import sys
import tempfile
from itertools import takewhile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

_RECORD = """() => {
  window.gaps = [];
  let last = performance.now();
  const tick = (now) => { gaps.push(now - last); last = now; requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def report(page: Page, what: str) -> None:
    gaps = page.evaluate("gaps.splice(0)")[1:]
    print(f"{what}: {median(gaps):.0f} ms a frame, 95% within {quantiles(gaps, n=20)[-1]:.0f} ms")


def measure(address: str, password: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{address}/sign-in/?next=/tape/")
        page.fill("[name=username]", "manager")
        page.fill("[name=password]", password)
        page.click("button.primary")
        page.wait_for_selector(".tape-bar")
        page.reload()
        drawn = page.evaluate("new Promise((done) => requestAnimationFrame(() => done(performance.now())))")
        print(f"{page.locator('.tape-bar').count():,} stays drawn {drawn:.0f} ms after asking for the page")
        page.mouse.move(800, 400)
        page.evaluate(_RECORD)
        for _ in range(100):
            page.mouse.wheel(0, 120)
        report(page, "Scrolling")
        page.locator(".tape-bar.confirmed").nth(1000).hover()
        page.mouse.down()
        page.evaluate("gaps.splice(0)")
        for target in ((500, 300), (1200, 650)):
            page.mouse.move(*target, steps=60)
        page.wait_for_selector(".ghost")
        report(page, "Dragging")


def main(source: Path) -> None:
    """Three copies of the file's rows fill 500 rooms in its high season."""
    header, *rows = source.read_text(encoding="utf-8").splitlines(keepends=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines([header, *(f"{copy}-{row}" for copy in range(3) for row in rows)])
        file.flush()
        command = [sys.executable, "-m", "resort", "demo", "--port=0", "--rooms=500", "--as-of=2016-08-15"]
        with subprocess.Popen([*command, "--history", file.name], stdout=subprocess.PIPE, text=True) as demo:
            try:
                said = "".join(takewhile(lambda line: "Ctrl-C" not in line, demo.stdout or ()))
                measure(
                    re.findall(r"running at (\S+)/", said)[0], re.findall(r" manager +(\w{12})\n", said)[0]
                )
            finally:
                demo.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
