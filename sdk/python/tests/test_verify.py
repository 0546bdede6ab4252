import base64
import json
import re
from email.message import Message
from pathlib import Path

import fanlane
import pytest
from django.http.request import HttpHeaders
from starlette.datastructures import Headers
from werkzeug.datastructures import EnvironHeaders

FILE = json.loads(Path("signatures.json").read_bytes())
BODY, TIMESTAMP = FILE["body"].encode(), FILE["timestamp"]
each_vector = pytest.mark.parametrize("vector", FILE["vectors"], ids=lambda vector: vector["scheme"])


def keys(vector):
    return vector.get("secrets") or vector["public_keys"]


def stranger(vector):
    return keys(vector)[0].split("_")[0] + "_" + base64.b64encode(b"\x09" * 32).decode()


def verify(vector, body=BODY, headers=None, age=0, **options):
    options = {"scheme": vector["scheme"], "secret": keys(vector)[0], "now": lambda: TIMESTAMP + age} | options
    fanlane.verify(body, vector["headers"] if headers is None else headers, **options)


@each_vector
def test_a_vector_is_accepted_in_every_form(vector):
    pairs = list(vector["headers"].items())
    environ = {"HTTP_" + name.upper().replace("-", "_"): value for name, value in pairs} | {"wsgi.version": (1, 0)}
    scope = [(name.lower().encode(), value.encode()) for name, value in pairs]
    message = Message()
    for name, value in pairs:
        message[name] = value
    joined = {name: f"v9,other,{value}" if name.lower().endswith("signature") else value for name, value in pairs}
    listed = {name: [value] for name, value in pairs}
    forms = [pairs, environ, scope, message, joined, listed]
    for secret in [*keys(vector), [stranger(vector), *keys(vector)]]:
        for headers in [*forms, HttpHeaders(environ), EnvironHeaders(environ), Headers(raw=scope)]:
            verify(vector, headers=headers, secret=secret)
    for body in [BODY.decode(), bytearray(BODY), memoryview(BODY)]:
        verify(vector, body)
    verify(vector, age=-300)
    verify(vector, age=300)
    verify(vector, headers={name.replace("X-Webhook", "acme"): value for name, value in pairs}, header_prefix="Acme")


@each_vector
def test_any_change_is_refused(vector):
    def refuses(reason, **changes):
        with pytest.raises(fanlane.VerificationError) as refusal:
            verify(vector, **changes)
        assert refusal.value.reason == reason

    def edited(pattern, to):
        return {name: re.sub(str(pattern), str(to), value) for name, value in vector["headers"].items()}

    refuses("mismatch", body=BODY + b" ")
    refuses("mismatch", secret=stranger(vector))
    refuses("mismatch", headers=edited(TIMESTAMP, TIMESTAMP + 1))
    refuses("mismatch", headers=edited("(v1a?[,=]).{4}", r"\1"))
    if "webhook-id" in vector["headers"]:
        refuses("mismatch", headers=edited("evt_", "\udcff"))
        refuses("malformed", headers=[*vector["headers"].items(), *edited("evt_", "evt_2").items()])
    refuses("timestamp", age=-301)
    refuses("timestamp", age=301)
    refuses("timestamp", age=1, tolerance=0)
    refuses("malformed", headers={})
    refuses("malformed", headers=edited(TIMESTAMP, "9" * 5000))
    refuses("malformed", headers=edited("(v1a?[,=])", r"\1é"))
    refuses("malformed", headers=list(vector["headers"].items()) * 33)
    if vector["scheme"] == "svix":
        refuses("mismatch", headers=vector["headers"] | {"svix-id": "evt_other"})


def test_a_mistake_of_the_receivers_is_no_verification_error():
    vector = FILE["vectors"][0]
    verify(vector, secret=f"\ufeff{keys(vector)[0].rstrip('=')}\r\n")
    for parsed in [json.loads(BODY), [], None]:
        with pytest.raises(TypeError, match="raw body"):
            verify(vector, parsed)
    for mistake in [
        {"secret": None},
        {"secret": []},
        {"secret": "", "scheme": "split"},
        {"secret": "whsec_"},
        {"secret": "whsec_not base64"},
        {"scheme": "ed25519"},
        {"scheme": "ed25519", "secret": "whpk_AAAA"},
        {"scheme": "hmac"},
        {"tolerance": float("nan")},
    ]:
        with pytest.raises(ValueError, match=r"secret|key|scheme|tolerance"):
            verify(vector, **mistake)
