"""A webhook's receiver on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def receiver_server(tls=None):
    """Set `answer` to a function from an event to a status, and `headers`.

    `calls` has every call, and `taken` the events that were answered with a success.
    """
    receiver = SimpleNamespace(answer=lambda event: 204, headers={}, calls=[], taken=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            event = json.loads(body)
            receiver.calls.append(SimpleNamespace(headers=self.headers, body=body, event=event))
            status = receiver.answer(event)
            if status is None:
                return
            if status < 300:
                receiver.taken.append(event)
            self.send_response(status)
            for name, value in receiver.headers.items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        receiver.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}/events"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            server.shutdown()
