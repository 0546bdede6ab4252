"""A receiver that verifies each webhook, drops repeats and notices gaps."""

import base64
import hmac
import json
import os
import sys
import threading
import time
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import TypedDict

TOLERANCE_SECONDS = 300
MAX_BODY_BYTES = 1 << 20


class Event(TypedDict):
    id: str
    type: str
    resource_id: str
    sequence: int
    data: object


def verify(key: bytes, headers: Message, body: bytes) -> bool:
    """Check a standard-webhooks signature against the body as it arrived."""
    timestamp = headers.get("webhook-timestamp", "")
    try:
        if abs(int(time.time()) - int(timestamp)) > TOLERANCE_SECONDS:
            return False
    except ValueError:
        return False
    signed = f"{headers.get('webhook-id', '')}.{timestamp}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    # During a rotation there is one signature for each key.
    signatures = headers.get("webhook-signature", "").encode().split()
    return any(hmac.compare_digest(given, expected) for given in signatures)


class Inbox:
    """Kept in memory here. A real one is two tables, written in the
    transaction that acts on the event."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seen: set[str] = set()
        self._latest: dict[str, int] = {}

    def accept(self, event: Event) -> str:
        with self._lock:
            if event["id"] in self._seen:
                return "repeat"
            latest = self._latest.get(event["resource_id"], 0)
            self._seen.add(event["id"])
            self._latest[event["resource_id"]] = max(latest, event["sequence"])
        if event["sequence"] > latest + 1:
            return "gap"  # something was missed: fetch the resource's present state
        if event["sequence"] <= latest:
            return "late"  # a resend: do not let it overwrite newer state
        return "next"


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, port: int, key: bytes) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.key = key
        self.inbox = Inbox()


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_POST(self) -> None:
        self.send_response(self.receive())
        self.end_headers()

    def receive(self) -> int:
        length = self.headers.get("content-length", "")
        if not length.isdecimal():
            return 411
        if int(length) > MAX_BODY_BYTES:
            return 413
        body = self.rfile.read(int(length))
        if not verify(self.server.key, self.headers, body):
            return 401
        event: Event = json.loads(body)
        if event["type"] != "webhook.ping":
            verdict = self.server.inbox.accept(event)
            print(f"{verdict} {event['type']} {event['resource_id']} {event['sequence']}", flush=True)
        return 204


def main() -> None:
    key = base64.b64decode(os.environ.get("WEBHOOK_SECRET", "").removeprefix("whsec_"))
    if not key:
        sys.exit("set WEBHOOK_SECRET to the signing secret")
    with Server(int(os.environ.get("PORT", "9000")), key) as server:
        print(f"listening on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
