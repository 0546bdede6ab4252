import enum
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from importlib.metadata import requires
from pathlib import Path
from uuid import UUID, uuid4

import fanlane
import psycopg
import pytest
from drivers import DRIVERS
from fanlane import InvalidEventError, RawJSON
from stack import DATABASE_URL, Tenant


class Kind(str, enum.Enum):  # noqa: UP042 (unlike a StrEnum, its str() is not its value)
    PAID = "invoice.paid"


def nested(levels):
    value = []
    for _ in range(levels - 1):
        value = [value]
    return value


TEXTS = json.loads(Path("values.json").read_bytes())["texts"]
VALUES = [
    *((json.loads(text), text) for text in TEXTS),
    *((RawJSON(text), text) for text in TEXTS),
    ((2**64 + 1, Decimal("19.90"), Decimal("1E+3"), -0.0, 1e21), "[18446744073709551617,19.90,1E+3,-0.0,1e+21]"),
    (10**5000, "1" + "0" * 5000),
    ([datetime(2027, 1, 2, tzinfo=UTC), date(2027, 1, 2)], '["2027-01-02T00:00:00+00:00","2027-01-02"]'),
    ({Kind.PAID: [Kind.PAID, UUID(int=1)]}, '{"invoice.paid":["invoice.paid","00000000-0000-0000-0000-000000000001"]}'),
    (nested(1000), "[" * 1000 + "]" * 1000),
]

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend(monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    return "asyncio"


@pytest.fixture(params=DRIVERS)
def transaction(request):
    return DRIVERS[request.param]


def event(**fields):
    return {"tenant": "t", "type": "a.b", "resource_id": uuid4(), "data": 1} | fields


async def test_every_value_is_delivered_and_only_on_a_commit(transaction):
    tenant = Tenant(body_format="data")
    events = [event(tenant=UUID(tenant.id), resource_id=7, data=data) for data, _ in VALUES]
    with pytest.raises(ZeroDivisionError):  # noqa: PT012
        async with transaction() as db:
            await db.emit(**events[0])
            await db.emit_batch(events)
            raise ZeroDivisionError
    sent = [text for _, text in VALUES * 2]
    async with transaction() as db:
        ids = [await db.emit(**one) for one in events] + await db.emit_batch(iter(events)) + await db.emit_batch([])
        got = [(e.id, e.sequence, e.data_json) for e in await db.emitted()]
        assert got == [(id, i + 1, sent[i]) for i, id in enumerate(ids)]
    assert tenant.receive(len(sent)) == sent


async def test_every_field_is_carried(transaction):
    fields = {"type": Kind.PAID, "resource_id": 'NULL {"\\, %s', "api_version": "NULL", "traceparent": "00-1"}
    given = [event(**fields, callback_url=" ", idempotency_key=str(uuid4())) for _ in range(2)]
    async with transaction() as db:
        await db.emit(**given[0])
        await db.emit_batch(given[1:])
        got = await db.emitted()
    assert [{name: getattr(e, name) for name in given[0]} for e in got] == given
    assert abs(got[0].created_at - datetime.now(UTC)) < timedelta(minutes=10)


async def test_refusals_are_named(transaction):
    with pytest.raises(InvalidEventError, match=r"^data must be at most 900 KiB"):
        async with transaction() as db:
            await db.emit(**event(data="x" * 921_600))
    key = uuid4()
    with pytest.raises(fanlane.IdempotencyConflictError):
        async with transaction() as db:
            await db.emit_batch([event(idempotency_key=key), event(idempotency_key=key, type="a.c")])


async def test_the_wrong_kind_of_function_emits_nothing(transaction):
    async with transaction() as db:
        with pytest.raises(TypeError, match="asynchronous"):
            fanlane.emit(db.tx, **event()) if db.is_async else await fanlane.emit_async(db.tx, **event())
        assert await db.emitted() == []


def test_ids_may_be_numbers_and_a_bad_callback_is_no_refusal():
    with psycopg.connect(DATABASE_URL) as conn, conn.transaction(force_rollback=True):
        id = fanlane.emit(conn, **event(tenant=12, resource_id=2**63, idempotency_key=0, callback_url="a\0\ud800"))
        assert fanlane.emit(conn, **event(tenant="12", idempotency_key="0")) == id
        [e] = fanlane.emitted(conn)
    assert (e.tenant, e.resource_id, e.callback_url) == ("12", "9223372036854775808", r'"a\u0000\ud800"')


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"data": {"lines": [{"tax": float("nan")}]}}, r"data\['lines'\]\[0\]\['tax'\] is nan"),
        ({"data": Decimal("-Infinity")}, "is -Infinity"),
        ({"data": datetime(2027, 1, 2)}, "time zone"),
        ({"data": [{"a": 1, 1: "a"}]}, r"data\[0\] is a mapping with a key of the type int"),
        ({"data": {1}}, "set"),
        ({"data": b"{}"}, "bytes"),
        ({"data": LOOP}, "contain itself"),
        ({"data": nested(1001)}, "1000 levels"),
        ({"data": RawJSON('"\ud800"')}, "surrogate"),
        ({"resource_id": 1.0}, "float"),
        ({"resource_id": True}, "bool"),
        ({"resource_id": "a\0"}, "NUL"),
        ({"idempotencyKey": "k"}, "no field idempotencyKey"),
    ],
)
def test_what_cannot_arrive_as_it_is_never_reaches_the_database(fields, message):
    with pytest.raises(InvalidEventError, match=message):
        fanlane.emit(None, **event(**fields))
    with pytest.raises(InvalidEventError, match=r"^event 1: "):
        fanlane.emit_batch(None, [event(), event(**fields)])


@pytest.mark.parametrize("text", ['1,"admin":true', "NaN", "", b"{}"])
def test_raw_json_is_one_value(text):
    with pytest.raises(InvalidEventError):
        RawJSON(text)


def test_a_database_without_an_outbox_is_named_and_other_errors_stay_the_drivers():
    with pytest.raises(fanlane.SetupError), psycopg.connect(os.environ["BARE_DATABASE_URL"]) as conn:
        fanlane.emit(conn, **event())
    with psycopg.connect(DATABASE_URL) as conn:
        conn.read_only = True
        with pytest.raises(psycopg.errors.ReadOnlySqlTransaction):
            fanlane.emit(conn, **event())


def test_batches_in_opposite_orders_do_not_deadlock():
    def emit(events):
        with psycopg.connect(DATABASE_URL) as conn:
            fanlane.emit_batch(conn, events)
            return fanlane.emitted(conn)[0].sequence

    events = [event() for _ in range(50)]
    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(emit, [events, events[::-1]] * 2)) == [1, 2, 3, 4]


def test_an_error_can_be_pickled():
    error = pickle.loads(pickle.dumps(fanlane.APIError("no", 429, "rate_limited", 1)))
    assert (str(error), error.status, error.reason) == ("no", 429, "rate_limited")


def test_the_package_needs_no_other(tmp_path):
    assert all("extra ==" in requirement for requirement in requires("fanlane"))
    (tmp_path / "fanlane").symlink_to(Path(fanlane.__file__).parent)
    subprocess.run([sys.executable, "-S", "-c", "import fanlane"], cwd=tmp_path, check=True)
