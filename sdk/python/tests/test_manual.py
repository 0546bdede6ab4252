"""Runs the manual's own blocks, which sdk/install.sh saves beside this file."""

import asyncio
import subprocess
import sys
from uuid import uuid4

import asyncpg
import fanlane
import psycopg
import pytest
import with_asyncpg
import with_django
import with_sqlalchemy
from sqlalchemy import NullPool, create_engine
from sqlalchemy.orm import Session
from stack import API_URL, DATABASE_URL, Tenant, eventually, sqlalchemy_url


def pay_with_asyncpg(id):
    async def pay():
        async with asyncpg.create_pool(DATABASE_URL, min_size=1) as pool, pool.acquire() as conn:
            await with_asyncpg.pay(conn, id)

    asyncio.run(pay())


def pay_with_sqlalchemy(id):
    with Session(create_engine(sqlalchemy_url("psycopg"), poolclass=NullPool)) as session:
        with_sqlalchemy.pay(session, id)


@pytest.mark.parametrize("pay", [pay_with_asyncpg, pay_with_sqlalchemy, with_django.pay])
def test_it_pays_and_emits_together(pay):
    tenant = Tenant(body_format="data")
    good, bad = str(uuid4()), str(uuid4())
    with psycopg.connect(DATABASE_URL, autocommit=True) as conn:
        conn.execute("INSERT INTO invoices VALUES (%s, %s, 1, 'EUR'), (%s, '?', 1, 'EUR')", [good, tenant.id, bad])
        with pytest.raises(fanlane.InvalidEventError):
            pay(bad)
        pay(good)
        paid = conn.execute("SELECT id FROM invoices WHERE status = 'paid' AND id IN (%s, %s)", [good, bad])
        assert paid.fetchall() == [(good,)]
    assert tenant.receive(1) == [f'{{"id":"{good}"}}']


def test_the_worker_pulls_and_stops_at_sigterm():
    tenant = Tenant().seed("inv_1")
    env = {
        "FANLANE_API_URL": API_URL,
        "FANLANE_API_KEY": tenant.key,
        "ENDPOINT_ID": tenant.options["endpoint_id"],
        "WEBHOOK_SECRET": tenant.options["secret"],
    }
    with subprocess.Popen([sys.executable, "worker.py"], env=env, stdout=subprocess.PIPE) as worker:
        try:
            assert worker.stdout.readline() == b"pulled a.b inv_1\n"
            eventually(lambda: tenant.count("delivered") == 1)
            worker.terminate()
            # This ends the call that waits. It is handled and acknowledged although the stop has come.
            with psycopg.connect(DATABASE_URL) as conn:
                fanlane.emit(conn, tenant=tenant.id, type="a.b", resource_id="inv_2", data=None)
            assert worker.wait(60) == 0
            assert tenant.count("delivered") == 1 + len(worker.stdout.readlines())
        finally:
            worker.kill()
