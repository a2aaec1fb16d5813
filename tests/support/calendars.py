"""Portals' calendars, and a portal on loopback that serves them."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.support.files import day


def calendar(*events):
    """Each event is its first and its departure day from today, and any further lines."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0"]
    for first, end, *more in events:
        dates = [f"DTSTART;VALUE=DATE:{day(first):%Y%m%d}", f"DTEND;VALUE=DATE:{day(end):%Y%m%d}"]
        lines += ["BEGIN:VEVENT", f"UID:{first}@portal.example", *dates, *more, "END:VEVENT"]
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


@contextmanager
def portal_server():
    """Set `body`, `status` and `headers`. With `hang`, it answers only when it is shut down."""
    portal, over = (
        SimpleNamespace(body=calendar(), status=200, headers={}, hang=False, calls=0),
        threading.Event(),
    )

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            portal.calls += 1
            if portal.hang:
                over.wait()
                return
            self.send_response(portal.status)
            for name, value in portal.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(portal.body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        portal.url = f"http://127.0.0.1:{server.server_port}/listing.ics?s=secret"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield portal
        finally:
            over.set()
            server.shutdown()
