import re
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, get_args

from ._errors import VerificationError
from ._keys import Key, decode_key, ed25519_key, from_base64, from_hex, hmac_key

Scheme = Literal["standard-webhooks", "svix", "ed25519", "timestamped", "versioned", "split"]
Body = bytes | bytearray | memoryview | str

# Bounds the work that an unauthenticated request can cause.
_MAX_SIGNATURES = 32


class _HasItems(Protocol):
    def items(self) -> Iterable[tuple[Any, Any]]: ...


Headers = _HasItems | Iterable[tuple[str, str]] | Iterable[tuple[bytes, bytes]]
"""A framework's request.headers, a dict with names in any case, a WSGI environ, or the pairs of an ASGI scope."""


def verify(
    body: Body,
    headers: Headers,
    *,
    secret: str | Sequence[str],
    scheme: Scheme = "standard-webhooks",
    header_prefix: str = "X-Webhook",
    tolerance: float = 300,
    now: Callable[[], float] = time.time,
) -> None:
    """Raise VerificationError unless the headers carry a fresh signature of the body, which must be as it arrived.

    secret is the signing secret, or under ed25519 the public key. With several, any one may match.
    header_prefix begins the header names of timestamped, versioned and split.
    tolerance is how many seconds the timestamp may lie from now, either way.
    """
    Verifier(secret, scheme, header_prefix, tolerance, now).verify(body, headers)


class Verifier:
    def __init__(
        self, secret: str | Sequence[str], scheme: Scheme, prefix: str, tolerance: float, now: Callable[[], float]
    ) -> None:
        if scheme not in get_args(Scheme):
            raise ValueError(f"the scheme must be one of {', '.join(get_args(Scheme))}")
        if not tolerance >= 0:
            raise ValueError("the tolerance must not be negative")
        secrets = [secret] if isinstance(secret, str) or not secret else secret
        self._keys = [_read_key(scheme, one) for one in secrets]
        self._scheme, self._prefix, self._tolerance, self._now = scheme, prefix.lower(), tolerance, now

    def verify(self, body: Body, headers: Headers) -> None:
        if not isinstance(body, Body):
            raise TypeError(
                f"verify needs the raw body as bytes or a str, not parsed JSON or a {type(body).__name__}:"
                " use request.get_data(), request.body or await request.body()"
            )
        signed = _read_signed(self._scheme, self._prefix, _read_headers(headers))
        if not abs(int(self._now()) - int(signed.timestamp)) <= self._tolerance:
            raise VerificationError(f"the timestamp is more than {self._tolerance} seconds from now", "timestamp")
        message = _bytes(signed.preamble) + _bytes(body)
        if not any(key(message, signature) for key in self._keys for signature in signed.signatures):
            raise VerificationError(
                "no signature matches: check the secret, and that the body is as it arrived", "mismatch"
            )


def _bytes(value: Body) -> bytes:
    return value.encode(errors="surrogatepass") if isinstance(value, str) else bytes(value)


def _read_key(scheme: Scheme, secret: object) -> Key:
    # An unset environment variable must not become a key that anyone can sign with.
    if not isinstance(secret, str) or not secret:
        raise ValueError("a secret is unset, empty or not a str")
    if scheme == "ed25519":
        return ed25519_key(decode_key(secret, "whpk_"))
    return hmac_key(decode_key(secret, "whsec_") if scheme in ("standard-webhooks", "svix") else secret.encode())


def _read_headers(headers: Headers) -> dict[str, list[str]]:
    """List each header's values under its name in lower case."""
    values: dict[str, list[str]] = {}
    for pair in headers.items() if hasattr(headers, "items") else headers:
        name, value = (part.decode("latin-1") if isinstance(part, bytes) else part for part in pair)
        if name.startswith("HTTP_"):
            name = name.removeprefix("HTTP_").replace("_", "-")
        values.setdefault(name.lower(), []).extend(map(str, value if isinstance(value, list) else [value]))
    return values


class _Signed(NamedTuple):
    preamble: str
    timestamp: str
    signatures: list[bytes]


def _read_signed(scheme: Scheme, prefix: str, headers: dict[str, list[str]]) -> _Signed:
    standard = scheme in ("standard-webhooks", "svix", "ed25519")
    # A handler that reads svix-id must get the id that was verified, so any of these names decides.
    svix = scheme == "svix" and headers.keys() & {"svix-id", "svix-timestamp", "svix-signature"}
    family = "svix" if svix else "webhook" if standard else prefix

    def only(name: str) -> str:
        # Of two different values, a handler might read the one that was not verified.
        values = set(headers.get(f"{family}-{name}", []))
        return values.pop() if len(values) == 1 else ""

    def malformed(name: str) -> VerificationError:
        return VerificationError(f"the header {family}-{name} is missing or malformed", "malformed")

    lines = headers.get(f"{family}-signature", [])
    if scheme == "split":
        lines = lines + headers.get(f"{family}-signature-previous", [])
    # Servers join the lines of a repeated header with a comma, and some with no space after it.
    entries = [entry.strip() for line in lines for entry in re.split(r",? |,(?=v\d+a?,)" if standard else ",", line)]

    def labelled(label: str) -> list[str]:
        return [entry.removeprefix(label) for entry in entries if entry.startswith(label)]

    # Entries with other labels are passed over, so that a sender may add versions.
    encoded = labelled("v1a," if scheme == "ed25519" else "v1," if standard else "v1=")
    signatures = [signature for signature in map(from_base64 if standard else from_hex, encoded) if signature]
    if not 0 < len(signatures) <= _MAX_SIGNATURES:
        raise malformed("signature")

    inline = scheme in ("timestamped", "versioned")
    timestamp = ["", *labelled("t=")][-1] if inline else only("timestamp")
    if not re.fullmatch("[0-9]{1,18}", timestamp):
        raise malformed("signature" if inline else "timestamp")

    if not standard:
        return _Signed(f"v1:{timestamp}:" if scheme == "versioned" else f"{timestamp}.", timestamp, signatures)
    if not only("id"):
        raise malformed("id")
    return _Signed(f"{only('id')}.{timestamp}.", timestamp, signatures)
