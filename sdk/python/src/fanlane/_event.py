import json
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NotRequired, TypedDict
from uuid import UUID

from ._errors import InvalidEventError
from ._json import encode

Id = str | int | UUID
"""An id. It arrives as a string."""


class Event(TypedDict):
    """Something that happened to a resource."""

    tenant: Id
    """The customer whose endpoints get the event."""
    type: str
    """A name such as invoice.paid."""
    resource_id: Id
    """What the event is about. A resource's events arrive in order."""
    data: object
    """Any JSON value, of up to 900 KiB. A str arrives as a string: for JSON text, use RawJSON."""
    idempotency_key: NotRequired[Id | None]
    """Makes a repeat within 7 days emit nothing and return the first event's id."""
    api_version: NotRequired[str | None]
    """Is passed on to receivers. The default is v1."""
    callback_url: NotRequired[str | None]
    """Gets the event too. One that is not allowed becomes a dead letter."""
    traceparent: NotRequired[str | None]
    """The W3C trace context that the deliveries continue."""


@dataclass(frozen=True)
class EmittedEvent:
    """An event as the outbox holds it, with its defaults filled in."""

    id: str
    tenant: str
    type: str
    resource_id: str
    sequence: int
    data_json: str
    """The text that receivers get."""
    idempotency_key: str
    api_version: str
    callback_url: str | None
    traceparent: str | None
    created_at: datetime

    @property
    def data(self) -> Any:
        """data_json, as json.loads reads it."""
        return json.loads(self.data_json)


class Envelope(TypedDict):
    """The body of a delivery, unless its endpoint has chosen another."""

    id: str
    type: str
    created_at: str
    api_version: str
    idempotency_key: str
    resource_id: str
    sequence: int
    data: Any


_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def arguments(event: Event) -> list[str | None]:
    """List what fanlane.emit takes. The database checks the limits; this refuses only what cannot be sent there."""
    fields = Event.__annotations__
    if unknown := event.keys() - fields.keys():
        raise InvalidEventError(f"an event has no field {min(unknown)}; its fields are {', '.join(fields)}")
    if missing := Event.__required_keys__ - event.keys():
        raise InvalidEventError(f"an event needs {min(missing)}")
    callback = event.get("callback_url")
    if isinstance(callback, str) and _NOT_TEXT.search(callback):
        # A customer's URL never fails the transaction. In quotes it is text that can be stored, and never a URL.
        callback = json.dumps(callback)
    return [
        _id("tenant", event["tenant"]),
        _text("type", event["type"]),
        _id("resource_id", event["resource_id"]),
        _text("data", encode(event["data"])),
        _id("idempotency_key", event.get("idempotency_key")),
        _text("api_version", event.get("api_version")),
        _text("callback_url", callback),
        _text("traceparent", event.get("traceparent")),
    ]


def _id(name: str, value: object) -> str | None:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(int(value))
    return _text(name, str(value) if isinstance(value, UUID) else value)


def _text(name: str, value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str):
        raise InvalidEventError(f"{name} cannot be of the type {type(value).__name__}")
    if _NOT_TEXT.search(value):
        raise InvalidEventError(f"{name} must have no NUL and no surrogate")
    return str.__str__(value)  # a driver would send a member of an Enum by its name
