"""A transaction on each driver. The tests are asynchronous, so that one can cover both kinds."""

from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace

import asyncpg
import fanlane
import psycopg
from django.db import connection, transaction
from psycopg.rows import dict_row, scalar_row
from sqlalchemy import NullPool, create_engine
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session
from stack import DATABASE_URL, sqlalchemy_url

NAMES = ["emit", "emit_batch", "emitted"]


def blocking(tx):
    async def call(name, *args, **fields):
        return getattr(fanlane, name)(tx, *args, **fields)

    return SimpleNamespace(tx=tx, is_async=False, **{name: partial(call, name) for name in NAMES})


def asynchronous(tx):
    functions = {name: partial(getattr(fanlane, f"{name}_async"), tx) for name in NAMES}
    return SimpleNamespace(tx=tx, is_async=True, **functions)


@asynccontextmanager
async def on_psycopg(**settings):
    with psycopg.connect(DATABASE_URL, **settings) as conn:
        yield blocking(conn)


@asynccontextmanager
async def on_async_psycopg():
    async with await psycopg.AsyncConnection.connect(DATABASE_URL, row_factory=scalar_row) as conn:
        yield asynchronous(conn)


@asynccontextmanager
async def on_asyncpg():
    async with asyncpg.create_pool(DATABASE_URL, min_size=1) as pool, pool.acquire() as conn, conn.transaction():
        yield asynchronous(conn)


@asynccontextmanager
async def on_sqlalchemy():
    with Session(create_engine(sqlalchemy_url("psycopg"), poolclass=NullPool)) as session, session.begin():
        yield blocking(session)


@asynccontextmanager
async def on_async_sqlalchemy():
    engine = create_async_engine(sqlalchemy_url("asyncpg"), poolclass=NullPool)
    async with AsyncSession(engine) as session, session.begin():
        yield asynchronous(session)


@asynccontextmanager
async def on_sqlalchemy_connection():
    async with create_async_engine(sqlalchemy_url("psycopg"), poolclass=NullPool).begin() as conn:
        yield asynchronous(conn)


@asynccontextmanager
async def on_django():
    with transaction.atomic():
        yield blocking(connection)


DRIVERS = {
    "psycopg": partial(on_psycopg, row_factory=dict_row),
    "psycopg under SQL_ASCII": partial(on_psycopg, client_encoding="SQL_ASCII"),
    "async psycopg": on_async_psycopg,
    "asyncpg": on_asyncpg,
    "SQLAlchemy": on_sqlalchemy,
    "async SQLAlchemy": on_async_sqlalchemy,
    "SQLAlchemy connection": on_sqlalchemy_connection,
    "Django": on_django,
}
