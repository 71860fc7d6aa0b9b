"""The adapter's side of the wire (spec/protocol.md). It reads each call as its method's annotations say."""
import base64
import dataclasses
import functools
import inspect
import json
import math
import sys
import typing
from collections.abc import Callable, Iterable, Mapping
from types import NoneType, UnionType
from typing import Any

Json = Any
Reader = Callable[[Json], Any]


class Refused(Exception):
    """The port's own refusal of a call or a `given`. Any other exception is a bug, and ends the adapter."""


class Unsupported(Exception):
    """The port does not have this call, or cannot be set up with this `given`."""


class Malformed(Refused):
    """A value is not of its declared type. Only lockstep cases send one, and they want it refused."""


@dataclasses.dataclass
class Picture:
    w: int
    h: int
    rgba: bytes | bytearray  # Four bytes a pixel, rows from the top.


@dataclasses.dataclass
class Op:
    method: Callable[..., object]
    on: str | None = None  # The method's first argument.


@dataclasses.dataclass
class Module:
    subject: Any  # A class, made from the `given`.
    ops: Mapping[str, Op]  # "name/3" is the form with three arguments.


def _require(is_right: bool, wanted: str, value: Json) -> Json:
    if not is_right:
        raise Malformed(f"want {wanted}, got {json.dumps(value)[:80]}")
    return value


def _of_kind(kind: type, value: Json) -> Json:
    return _require(type(value) is kind, kind.__name__, value)


def _whole(value: Json) -> int:
    return int(_require(_number(value).is_integer(), "a whole number", value))


def _number(value: Json) -> float:
    return float(_require(isinstance(value, (int, float)) and not isinstance(value, bool), "a number", value))


def _picture(value: Json) -> Picture:
    image = _of_kind(dict, _of_kind(dict, value).get("$image"))
    return Picture(_whole(image["w"]), _whole(image["h"]), base64.b64decode(image["rgba"]))


def _key(field: "dataclasses.Field[Any]") -> str:
    return str(field.metadata.get("key", field.name))


def _choice_reader(choices: tuple[Any, ...]) -> Reader:
    readers = [_reader(choice) for choice in choices if choice is not NoneType]

    def read(value: Json) -> Any:
        if value is None and NoneType in choices:
            return None
        for reader in readers[:-1]:
            try:
                return reader(value)
            except Malformed:
                continue
        return readers[-1](value)
    return read


def _tuple_reader(kind: Any) -> Reader:
    readers = [_reader(hint) for hint in typing.get_type_hints(kind).values()]

    def read(value: Json) -> Any:
        _require(type(value) is list and len(value) == len(readers), kind.__name__, value)
        return kind(*(reader(item) for reader, item in zip(readers, value)))
    return read


def _object_reader(kind: Any) -> Reader:
    hints = typing.get_type_hints(kind)
    fields = {_key(field): (field.name, _reader(hints[field.name])) for field in dataclasses.fields(kind)}

    def read(value: Json) -> Any:
        _require(type(value) is dict and value.keys() <= fields.keys(), kind.__name__, value)
        return kind(**{name: reader(value.get(key)) for key, (name, reader) in fields.items()})
    return read


def _reader(kind: Any) -> Reader:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return lambda value: _require(value in parts, " or ".join(parts), value)
    if origin in (typing.Union, UnionType):
        return _choice_reader(parts)
    if origin in (list, dict):
        item = _reader(parts[-1])
        if origin is list:
            return lambda value: list(map(item, _of_kind(list, value)))
        return lambda value: {key: item(part) for key, part in _of_kind(dict, value).items()}
    plain: dict[Any, Reader] = {Any: lambda value: value, int: _whole, float: _number, Picture: _picture}
    if kind in plain:
        return plain[kind]
    if kind in (bool, str):
        return functools.partial(_of_kind, kind)
    return _tuple_reader(kind) if issubclass(kind, tuple) else _object_reader(kind)


@functools.cache
def _parameters(method: Callable[..., object]) -> list[tuple[Reader, bool]]:
    """For each after `self`: its reader, and whether it takes all that are left."""
    hints = typing.get_type_hints(method)
    parameters = list(inspect.signature(method).parameters.values())[1:]
    return [(_reader(hints[each.name]), each.kind is each.VAR_POSITIONAL) for each in parameters]


def _arguments(method: Callable[..., object], values: list[Json]) -> list[Any]:
    arguments: list[Any] = []
    for index, (reader, repeats) in enumerate(_parameters(method)):
        arguments += map(reader, values[index:] if repeats else values[index:index + 1] or [None])
    return arguments


def _write(value: Any) -> Json:
    """A copy, since a later step may change what the result is made of."""
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)  # JSON has no NaN. As text it fails its step.
    if isinstance(value, Picture):
        return {"$image": {"w": value.w, "h": value.h, "rgba": base64.b64encode(value.rgba).decode()}}
    if dataclasses.is_dataclass(value):
        fields = [(field, getattr(value, field.name)) for field in dataclasses.fields(value)]
        return {_key(field): _write(part) for field, part in fields if part is not None or field.default is not None}
    if isinstance(value, Mapping):
        return {key: _write(part) for key, part in value.items()}
    if isinstance(value, Iterable):
        return [_write(item) for item in value]
    raise TypeError(f"a result cannot hold {value!r}")


def recast(value: Any, kind: Any) -> Any:
    """The same data as another type: recast(boxes, list[Way])."""
    return _reader(kind)(_write(value))


def _stopped(stop: Refused | Unsupported) -> Json:
    return {"$error": str(stop)} if isinstance(stop, Refused) else {"$unsupported": str(stop) or "not ported yet"}


def _call(module: Module, subject: object, name: str, args: list[Json]) -> Json:
    try:
        op = module.ops.get(name) or module.ops.get(f"{name}/{len(args)}")
        if op is None:
            raise Unsupported
        return _write(op.method(subject, *_arguments(op.method, [op.on, *args] if op.on else args)))
    except (Refused, Unsupported) as stop:
        return _stopped(stop)


def _results(modules: Mapping[str, Module], request: Json) -> list[Json]:
    try:
        module = modules.get(request["module"])
        if module is None:
            raise Unsupported
        subject = module.subject(*_arguments(module.subject.__init__, [request["given"]]))
    except (Refused, Unsupported) as stop:
        return [_stopped(stop)] * len(request["steps"])
    return [_call(module, subject, step["op"], step["args"]) for step in request["steps"]]


def serve(name: str, version: str, modules: Mapping[str, Module]) -> None:
    """Answers each line of standard input. Whatever else is printed from now on goes to the log."""
    wire, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin.buffer:
        if line.isspace():
            continue
        request = json.loads(line, parse_int=lambda digits: -0.0 if digits == "-0" else int(digits))
        reply: Json = {"protocol": 1, "name": name, "version": version, "modules": list(modules)}
        if "hello" not in request:
            reply = {"id": request["id"], "results": _results(modules, request)}
        print(json.dumps(reply, separators=(",", ":")), file=wire, flush=True)
