"""The running Fanlane, which e2e/examples names in the environment. DATABASE_URL's role may only emit."""

import base64
import json
import os
import threading
import time
import urllib.request
import uuid

import fanlane
import sqlalchemy

DATABASE_URL = os.environ["DATABASE_URL"]
API_URL = os.environ["FANLANE_API_URL"]
ADMIN_TOKEN = os.environ["FANLANE_API_ADMIN_TOKEN"]


def sqlalchemy_url(driver):
    return sqlalchemy.make_url(DATABASE_URL).set(drivername=f"postgresql+{driver}", query={})


def api(path, token, body=None):
    data = body and json.dumps(body).encode()
    with urllib.request.urlopen(
        urllib.request.Request(API_URL + path, data, {"Authorization": f"Bearer {token}"})
    ) as r:
        return json.load(r)


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Tenant:
    """A new tenant with a pull endpoint."""

    def __init__(self, **settings):
        self.id = str(uuid.uuid4())
        secret = "whsec_" + base64.b64encode(os.urandom(32)).decode()
        self.key = api("/v1/tenants", ADMIN_TOKEN, {"id": self.id, "secret": secret})["api_key"]
        endpoint = api("/v1/webhooks", self.key, {"kind": "pull", **settings})["id"]
        self.options = {"url": API_URL, "api_key": self.key, "endpoint_id": endpoint, "secret": secret}

    def count(self, status):
        return len(api(f"/v1/webhooks/deliveries?status={status}", self.key)["data"])

    def seed(self, *resources):
        """Emit an event for each resource, and wait until all can be pulled."""
        events = [{"tenant": self.id, "type": "a.b", "resource_id": resource, "data": None} for resource in resources]
        api("/v1/events/batch", ADMIN_TOKEN, {"events": events})
        eventually(lambda: self.count("held") == len(events))
        return self

    def receive(self, wanted):
        """Pull until so many deliveries have come, and return their bodies."""
        bodies, stop = [], threading.Event()

        def keep(delivery):
            bodies.append(delivery.body.decode())
            if len(bodies) >= wanted:
                stop.set()

        deadline = threading.Timer(60, stop.set)
        deadline.start()
        try:
            fanlane.pull(keep, **self.options, stop=stop)
        finally:
            deadline.cancel()
        return bodies
