import json
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import fanlane
import pytest
from stack import ADMIN_TOKEN, API_URL, Tenant, eventually


def label(delivery):
    event = json.loads(delivery.body)
    return f"{event['resource_id']}{event['sequence']}"


@pytest.fixture
def stop():
    """Ends a loop that would otherwise run for good."""
    event = threading.Event()
    deadline = threading.Timer(60, event.set)
    deadline.start()
    yield event
    deadline.cancel()


class Proxy(BaseHTTPRequestHandler):
    """Stands before the API, under a path, and answers its first calls with the server's faults."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append({"at": time.monotonic(), **json.loads(body)})
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "hang up":
            return
        status, reply = fault, b"<h1>Trouble</h1>"
        if fault is None:
            url, headers = API_URL + self.path.removeprefix("/hooks"), {"Authorization": self.headers["Authorization"]}
            with urllib.request.urlopen(urllib.request.Request(url, body, headers)) as response:
                status, reply = response.status, response.read()
        self.send_response(status)
        self.send_header("Retry-After", "1" if status == 429 else "soon")
        self.send_header("Location", "/hooks")
        self.end_headers()
        self.wfile.write(reply)


@pytest.fixture
def proxy():
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.calls, server.faults, server.url = [], [], f"http://127.0.0.1:{server.server_port}/hooks/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_delivery_that_keeps_failing_holds_back_only_its_resource(stop):
    tenant = Tenant().seed(*"aaabbc")
    mended, handled, errors = threading.Event(), {}, []

    def handle(delivery):
        if label(delivery) == "a2" and not mended.is_set():
            raise ZeroDivisionError
        handled[label(delivery)] = True
        if "a3" in handled:
            stop.set()

    with ThreadPoolExecutor() as threads:
        loop = threads.submit(fanlane.pull, handle, **tenant.options, lease=1, stop=stop, on_error=errors.append)
        eventually(lambda: tenant.count("delivered") == 4)
        assert sorted(handled) == ["a1", "b1", "b2", "c1"]
        mended.set()
        loop.result()
    assert list(handled)[4:] == ["a2", "a3"]
    assert any(isinstance(e, fanlane.HandlerError) and isinstance(e.__cause__, ZeroDivisionError) for e in errors)


@pytest.mark.parametrize("count", [1, 2])
def test_a_lease_that_ends_is_outlived(count, stop):
    tenant = Tenant().seed(*"a" * count)
    first_attempts, errors = [], []

    def handle(delivery):
        if delivery.attempt == 1:
            first_attempts.append(label(delivery))
            time.sleep(1.2)
        elif label(delivery) == f"a{count}":
            stop.set()

    fanlane.pull(handle, **tenant.options, lease=1, stop=stop, on_error=errors.append)
    assert first_attempts == ["a1"]
    assert count > 1 or errors[0].reason == "lease_expired"


def test_it_backs_off_keeps_its_receipt_and_acknowledges_when_it_stops(proxy, stop):
    tenant = Tenant().seed("a", "a")
    proxy.faults = [None, 429, 502, "hang up", None, 503]
    handled, errors = [], []

    def handle(delivery):
        handled.append(label(delivery))
        if len(handled) == 2:
            stop.set()

    fanlane.pull(handle, **tenant.options | {"url": proxy.url}, max=1, stop=stop, on_error=errors.append)
    assert (handled, tenant.count("delivered")) == (["a1", "a2"], 2)
    assert [getattr(error, "status", None) for error in errors] == [429, 502, None, 503]
    calls = proxy.calls
    assert len({call["ack"] for call in calls[1:5]}) == 1
    assert calls[2]["at"] - calls[1]["at"] >= 1
    assert calls[4]["at"] - calls[3]["at"] >= 0.5
    assert calls[-1]["max"] == 0


def test_what_cannot_get_better_ends_it_with_nothing_acknowledged(proxy, stop):
    tenant = Tenant().seed("a", "b")
    proxy.faults = [302]
    for options, error, message in [
        ({"api_key": "wrong"}, fanlane.APIError, "401"),
        ({"endpoint_id": "ep/none"}, fanlane.APIError, "no such endpoint"),
        ({"url": proxy.url}, fanlane.APIError, "302"),
        ({"url": "localhost:8080"}, ValueError, "url"),
        ({"secret": ""}, ValueError, "secret"),
        ({"max": 0}, ValueError, "max"),
        ({"api_key": ADMIN_TOKEN + "\n", "tenant": tenant.id, "secret": "whsec_AAAA"}, fanlane.VerificationError, "no"),
    ]:
        with pytest.raises(error, match=message):
            fanlane.pull(pytest.fail, **{"max": 1} | tenant.options | options, stop=stop, on_error=pytest.fail)

    class Later:
        def __await__(self):
            yield

    with pytest.raises(TypeError, match="async"):
        fanlane.pull(lambda _: Later(), **tenant.options, stop=stop)
    assert (len(proxy.calls), tenant.count("delivered")) == (1, 0)
