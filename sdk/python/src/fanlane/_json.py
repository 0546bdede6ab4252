import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from typing import NoReturn
from uuid import UUID

from ._errors import InvalidEventError

_MAX_DEPTH = 1000


@dataclass(frozen=True)
class RawJSON:
    """JSON that is already written, and is sent as it is. It can be data or any part of it."""

    text: str

    def __post_init__(self) -> None:
        try:
            json.JSONDecoder(parse_int=str, parse_constant=_refuse_constant).decode(self.text)
        except (TypeError, ValueError, RecursionError):
            raise InvalidEventError("RawJSON needs the text of one JSON value, as a str") from None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


class _NotJSONError(Exception):
    """Says what a value is. The encoder adds where."""


def encode(data: object) -> str:
    """Write JSON that keeps a Decimal's digits, and refuse whatever json.dumps would turn into something else."""
    out: list[str] = []
    path: list[object] = []
    # A stack, because data may nest as deep as Python recurses.
    stack: list[Iterator[object]] = [iter([data])]
    done = object()

    def items(container: Mapping[object, object] | list[object] | tuple[object, ...]) -> Iterator[object]:
        if len(path) == _MAX_DEPTH:
            raise InvalidEventError(f"data must nest at most {_MAX_DEPTH} levels deep, and must not contain itself")
        keyed = isinstance(container, Mapping)
        out.append("{" if keyed else "[")
        for index, item in enumerate(container):
            if index > 0:
                out.append(",")
            if isinstance(container, Mapping):
                if not isinstance(item, str):
                    raise _NotJSONError(f"a mapping with a key of the type {type(item).__name__}")
                out.append(_string(item) + ":")
            path.append(item if keyed else index)
            yield container[item] if isinstance(container, Mapping) else item
            path.pop()
        out.append("}" if keyed else "]")

    try:
        while stack:
            value = next(stack[-1], done)
            if isinstance(value, Enum):
                value = value.value
            if value is done:
                stack.pop()
            elif isinstance(value, Mapping | list | tuple):
                stack.append(items(value))
            else:
                out.append(_scalar(value))
    except _NotJSONError as what:
        place = "".join(f"[{step!r}]" for step in path)
        raise InvalidEventError(f"data{place} is {what}, which JSON cannot hold") from None
    return "".join(out)


def _scalar(value: object) -> str:
    match value:
        case str():
            return _string(value)
        case None | bool():
            return json.dumps(value)
        case int():
            return str(Decimal(value))  # str() alone refuses more than 4,300 digits
        case float() if math.isfinite(value):
            return json.dumps(value)
        case Decimal() if value.is_finite():
            return str(value)
        case float() | Decimal():
            raise _NotJSONError(str(value))
        case RawJSON():
            return value.text
        case UUID():
            return _string(str(value))
        case datetime() if value.utcoffset() is None:
            raise _NotJSONError("a datetime without a time zone")
        case date():
            return _string(value.isoformat())
        case _:
            raise _NotJSONError(f"of the type {type(value).__name__}")


_encode_string = json.JSONEncoder(ensure_ascii=False).encode


def _string(text: str) -> str:
    # Only a surrogate has no UTF-8, and Python's escape for one is also JSON's.
    return _encode_string(text).encode(errors="backslashreplace").decode()
