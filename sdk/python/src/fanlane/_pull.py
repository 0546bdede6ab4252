import base64
import inspect
import logging
import random
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any

from ._errors import APIError, FanlaneError, HandlerError
from ._pull_route import PullRoute
from ._verify import Scheme, Verifier

# A call cannot be interrupted, so its wait is also how long a stop can take.
_WAIT = 5
_TIMEOUT = _WAIT + 20
_FIRST_BACKOFF = 0.25
_LONGEST_BACKOFF = 30
_LONGEST_RETRY_AFTER = 300
_PAUSE_AFTER_FAILURE = 0.1
_LAST_ACK_TRIES = 3
_CALL_ERRORS = (APIError, OSError, HTTPException)


@dataclass(frozen=True)
class Delivery:
    """A delivery whose signature has been verified."""

    id: str
    attempt: int
    """1, and one more for each lease that has lapsed."""
    headers: dict[str, str] = field(repr=False)
    """Their names are in lower case."""
    body: bytes = field(repr=False)


def _log(error: Exception) -> None:
    logging.getLogger("fanlane").warning("pulling: %s", error, exc_info=error.__cause__)


def pull(
    handler: Callable[[Delivery], object],
    *,
    url: str,
    api_key: str,
    endpoint_id: str,
    secret: str | Sequence[str],
    scheme: Scheme = "standard-webhooks",
    header_prefix: str = "X-Webhook",
    tolerance: float = 300,
    tenant: str | None = None,
    max: int = 100,
    lease: float = 30,
    stop: threading.Event | None = None,
    on_error: Callable[[Exception], object] = _log,
) -> None:
    """Call the handler for each delivery of a pull endpoint, one at a time and in order, until stop is set.

    A reply holds up to max deliveries. It is acknowledged only if the handler succeeded on all of them within lease
    seconds. on_error is told of each failure that the loop outlives, and ends it by raising. If trying again cannot
    help, pull raises an APIError such as a 401, or a VerificationError. tenant is whom an admin token acts for.
    """
    if not 1 <= max <= 1000:
        raise ValueError("max must be from 1 to 1000")
    if not 0.1 <= lease <= 43_200:
        raise ValueError("lease must be from 0.1 to 43200 seconds")
    route = PullRoute(url, api_key, tenant, endpoint_id)
    verifier = Verifier(secret, scheme, header_prefix, tolerance, time.time)
    stop = stop or threading.Event()
    size = _ReplySize(max, lease)
    ack: str | None = None
    failures = 0
    while not stop.is_set():
        try:
            reply = route.call(_TIMEOUT, max=size.value, wait=f"{_WAIT}s", lease=f"{round(lease * 1000)}ms", ack=ack)
        except _CALL_ERRORS as error:
            if isinstance(error, APIError) and error.reason == "lease_expired":
                ack = None
                size.failed()
            elif not _is_transient(error):
                raise
            on_error(error)
            stop.wait(_backoff(failures, error))
            failures += 1
            continue
        began, failures, ack = time.monotonic(), 0, None
        # All are verified first, since slow handling would age the later timestamps.
        deliveries = [_verified(verifier, item) for item in reply["data"]]
        if failure := _handle(handler, deliveries, began + lease):
            size.failed()
            on_error(failure)
            stop.wait(_PAUSE_AFTER_FAILURE)
        elif deliveries:
            ack = reply["receipt"]
            size.handled_in(time.monotonic() - began)
    if ack is not None:
        _acknowledge(route, ack, on_error)


def _verified(verifier: Verifier, item: dict[str, Any]) -> Delivery:
    body = base64.b64decode(item["body_base64"]) if item.get("body_base64") else item["body"].encode()
    verifier.verify(body, item["headers"])
    headers = {name.lower(): value for name, value in item["headers"].items()}
    return Delivery(item["delivery_id"], item["attempt"], headers, body)


def _handle(handler: Callable[[Delivery], object], deliveries: list[Delivery], deadline: float) -> Exception | None:
    """Return why the reply cannot be acknowledged, if it cannot."""
    for delivery in deliveries:
        if time.monotonic() > deadline:  # another client may have the rest by now
            return FanlaneError("the lease ended before its reply was handled")
        try:
            result = handler(delivery)
        except Exception as error:
            failure = HandlerError(f"the handler failed on {delivery.id}", delivery.id)
            failure.__cause__ = error
            return failure
        if inspect.isawaitable(result) or inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise TypeError("the handler must do its work before it returns, so it cannot be async or a generator")
    return None


def _acknowledge(route: PullRoute, receipt: str, on_error: Callable[[Exception], object]) -> None:
    for tries in range(1, _LAST_ACK_TRIES + 1):
        try:
            route.call(_WAIT, max=0, ack=receipt)
            return
        except _CALL_ERRORS as error:
            on_error(error)
            if tries == _LAST_ACK_TRIES or not _is_transient(error):
                return
            time.sleep(min(_backoff(tries, error), 2))


class _ReplySize:
    """How many deliveries to ask for.

    A receipt covers a whole reply, so a delivery that keeps failing would hold back all that come with it.
    After a failure they come one by one, until the failed one has had time to return.
    """

    def __init__(self, most: int, lease: float) -> None:
        self.value = most
        self._most, self._lease, self._singly_until = most, lease, 0.0

    def failed(self) -> None:
        self.value, self._singly_until = 1, time.monotonic() + 2 * self._lease + 2

    def handled_in(self, seconds: float) -> None:
        if time.monotonic() > self._singly_until and seconds < self._lease / 4:
            self.value = min(2 * self.value, self._most)


def _is_transient(error: Exception) -> bool:
    return not isinstance(error, APIError) or error.status in (408, 429) or error.status >= 500


def _backoff(failures: int, error: Exception) -> float:
    own = min(_FIRST_BACKOFF * 2.0 ** min(failures, 16), _LONGEST_BACKOFF) * random.uniform(0.5, 1)
    return max(own, min(error.retry_after, _LONGEST_RETRY_AFTER)) if isinstance(error, APIError) else own
