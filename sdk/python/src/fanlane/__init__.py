"""Emit Fanlane events inside your own Postgres transaction, and verify or pull their deliveries."""

from ._database import AsyncTransaction, Transaction
from ._errors import (
    APIError,
    FanlaneError,
    HandlerError,
    IdempotencyConflictError,
    InvalidEventError,
    SetupError,
    VerificationError,
)
from ._event import EmittedEvent, Envelope, Event, Id
from ._json import RawJSON
from ._outbox import emit, emit_async, emit_batch, emit_batch_async, emitted, emitted_async
from ._pull import Delivery, pull
from ._verify import Headers, Scheme, verify

__all__ = [
    "APIError",
    "AsyncTransaction",
    "Delivery",
    "EmittedEvent",
    "Envelope",
    "Event",
    "FanlaneError",
    "HandlerError",
    "Headers",
    "Id",
    "IdempotencyConflictError",
    "InvalidEventError",
    "RawJSON",
    "Scheme",
    "SetupError",
    "Transaction",
    "VerificationError",
    "emit",
    "emit_async",
    "emit_batch",
    "emit_batch_async",
    "emitted",
    "emitted_async",
    "pull",
    "verify",
]
