"""Runs a statement on any driver. Only text travels, which no driver's settings change."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from ._errors import IdempotencyConflictError, InvalidEventError, SetupError


class _Connection(Protocol):
    @property
    def cursor(self) -> Callable[..., Any]: ...


class _Session(Protocol):
    @property
    def scalar(self) -> Callable[..., Any]: ...


class _AsyncConnection(Protocol):
    @property
    def execute(self) -> Callable[..., Awaitable[Any]]: ...


Transaction = _Connection | _Session
"""A connection of psycopg or Django, or a Session or Connection of SQLAlchemy."""

AsyncTransaction = _AsyncConnection
"""A connection of asyncpg, an AsyncConnection of psycopg, or an AsyncSession or AsyncConnection of SQLAlchemy."""


class Statement(NamedTuple):
    """SQL that gives one text value, with {} for each parameter."""

    sql: str
    values: Sequence[str | None] = ()

    def written(self, placeholder: str) -> str:
        return self.sql.format(*(placeholder.format(n + 1) for n in range(len(self.values))))


def scalar(tx: Any, statement: Statement) -> str:
    if _is_async(tx):
        raise TypeError(f"{type(tx).__name__} is asynchronous: await the function whose name ends in _async")
    with _named_errors():
        if hasattr(tx, "scalar"):
            return _text(tx.scalar(*_for_sqlalchemy(statement)))
        if not hasattr(tx, "cursor"):
            raise TypeError(f"{type(tx).__name__} is not a connection of psycopg or Django, nor SQLAlchemy's Session")
        with tx.cursor() as cursor:
            cursor.execute(statement.written("%s"), statement.values)
            return _first(cursor.fetchone())


async def scalar_async(tx: Any, statement: Statement) -> str:
    with _named_errors():
        if hasattr(tx, "fetchval"):
            return _text(await tx.fetchval(statement.written("${}"), *statement.values))
        if _is_async(tx) and hasattr(tx, "scalar"):
            return _text(await tx.scalar(*_for_sqlalchemy(statement)))
        if not _is_async(tx) or not hasattr(tx, "cursor"):
            raise TypeError(f"{type(tx).__name__} is not an asynchronous connection of psycopg, asyncpg or SQLAlchemy")
        async with tx.cursor() as cursor:
            await cursor.execute(statement.written("%s"), statement.values)
            return _first(await cursor.fetchone())


def _is_async(tx: object) -> bool:
    return hasattr(tx, "fetchval") or inspect.iscoroutinefunction(getattr(tx, "execute", None))


def _for_sqlalchemy(statement: Statement) -> tuple[object, dict[str, str | None]]:
    # Not on the session's own connection: SQLAlchemy begins asyncpg's transaction at the first statement that it sees.
    from sqlalchemy import text

    return text(statement.written("(:p{})")), {f"p{n + 1}": value for n, value in enumerate(statement.values)}


def _first(row: Any) -> str:
    [value] = row.values() if isinstance(row, Mapping) else [row] if isinstance(row, str) else row
    return _text(value)


def _text(value: str | bytes) -> str:
    return value.decode() if isinstance(value, bytes) else value  # psycopg gives bytes under SQL_ASCII


@contextmanager
def _named_errors() -> Iterator[None]:
    """Name the outbox's own refusals. Others, such as a deadlock, stay the driver's, for code that retries."""
    try:
        yield
    except Exception as error:
        # An ORM wraps the driver's error.
        cause: BaseException = error
        while cause.__cause__ is not None:
            cause = cause.__cause__
        message = str(cause).partition("\n")[0]
        match getattr(cause, "sqlstate", None) or getattr(cause, "pgcode", None):
            case "22023":
                raise InvalidEventError(message) from cause
            case "23505" if message.startswith("idempotency_key"):  # not that of a session's flush
                raise IdempotencyConflictError(message) from cause
            case "3F000" | "42883" | "42501" if "fanlane" in message or "function emit" in message:
                raise SetupError(f"{message}: run fanlane migrate --outbox-only --emit-role ROLE") from cause
        raise
