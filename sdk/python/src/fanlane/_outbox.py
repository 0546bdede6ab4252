import json
from collections.abc import Iterable
from datetime import datetime
from typing import Unpack

from ._database import AsyncTransaction, Statement, Transaction, scalar, scalar_async
from ._errors import InvalidEventError
from ._event import EmittedEvent, Event, arguments

_EMIT = f"SELECT fanlane.emit({', '.join(['{}::text'] * 8)})"
_EMIT_BATCH = f"SELECT array_to_string(fanlane.emit_batch({', '.join(['{}::text::text[]'] * 8)}), ' ')"
_EMITTED = Statement("""SELECT coalesce(json_agg(json_build_object(
    'id', id, 'tenant', tenant, 'type', type, 'resource_id', resource_id, 'sequence', sequence, 'data_json', data::text,
    'idempotency_key', idempotency_key, 'api_version', api_version, 'callback_url', callback_url,
    'traceparent', traceparent, 'created_at', created_at) ORDER BY ordinality), '[]')::text
    FROM fanlane.emitted() WITH ORDINALITY""")


def emit(tx: Transaction, /, **event: Unpack[Event]) -> str:
    """Add an event to your transaction, and return its id. It is delivered if that commits, and never otherwise.

    The resource stays locked until then. To emit for several resources without risking a deadlock, use emit_batch.
    """
    return scalar(tx, Statement(_EMIT, arguments(event)))


async def emit_async(tx: AsyncTransaction, /, **event: Unpack[Event]) -> str:
    """Do what emit does, on an asynchronous connection."""
    return await scalar_async(tx, Statement(_EMIT, arguments(event)))


def emit_batch(tx: Transaction, events: Iterable[Event], /) -> list[str]:
    """Add all the events or none, in one round trip. Their ids and each resource's sequence follow the order given.

    Batches cannot deadlock with each other, however their events are ordered, as long as a transaction emits only one.
    """
    arrays = _arrays(events)
    return scalar(tx, Statement(_EMIT_BATCH, arrays)).split() if arrays else []


async def emit_batch_async(tx: AsyncTransaction, events: Iterable[Event], /) -> list[str]:
    """Do what emit_batch does, on an asynchronous connection."""
    arrays = _arrays(events)
    return (await scalar_async(tx, Statement(_EMIT_BATCH, arrays))).split() if arrays else []


def emitted(tx: Transaction, /) -> list[EmittedEvent]:
    """Return the events that your transaction has emitted so far, in order. A test can then roll it back."""
    return _events(scalar(tx, _EMITTED))


async def emitted_async(tx: AsyncTransaction, /) -> list[EmittedEvent]:
    """Do what emitted does, on an asynchronous connection."""
    return _events(await scalar_async(tx, _EMITTED))


def _arrays(events: Iterable[Event]) -> list[str]:
    """Write each argument of the events as the literal of a text[]."""
    rows = []
    for index, event in enumerate(events):
        try:
            rows.append(arguments(event))
        except InvalidEventError as error:
            raise InvalidEventError(f"event {index}: {error}") from None
    return ["{" + ",".join(map(_element, column)) + "}" for column in zip(*rows, strict=True)]


def _element(value: str | None) -> str:
    return "NULL" if value is None else '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _events(listed: str) -> list[EmittedEvent]:
    rows = json.loads(listed)
    return [EmittedEvent(**row | {"created_at": datetime.fromisoformat(row["created_at"])}) for row in rows]
