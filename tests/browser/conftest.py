import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture
def page():
    """Fails the test on a script error, a failed request, or a request to anywhere but loopback."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not on PATH, and CHROMIUM is not set")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        page, faults = (
            browser.new_page(viewport={"width": 1440, "height": 900}, timezone_id="Europe/Lisbon"),
            [],
        )
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        page.on(
            "response",
            lambda response: response.status < 400 or faults.append(f"{response.status} {response.url}"),
        )
        yield page
        browser.close()
    assert faults == []
