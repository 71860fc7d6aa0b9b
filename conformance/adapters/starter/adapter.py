#!/usr/bin/env python3
"""A starter adapter. Put your engine in place of Grid, and add each op to OPS as you port it."""
import json
import sys
from typing import Any


class Refused(Exception):
    """The engine's own refusal. Any other exception is a bug, and must end the adapter."""


class Grid:
    def __init__(self, given: dict[str, Any]) -> None:
        self.names = [layer["name"] for layer in given["layers"]]

    def layer(self, name: str) -> int:
        if name not in self.names:
            raise Refused(f"there is no layer {name}")
        return self.names.index(name)


MODULES = {"grid": Grid}
OPS = {"layer": Grid.layer}


def call(subject: Grid, step: dict[str, Any]) -> object:
    try:
        return OPS[step["op"]](subject, *step["args"]) if step["op"] in OPS else {"$unsupported": "not ported yet"}
    except Refused as refusal:
        return {"$error": str(refusal)}


def answer(request: dict[str, Any]) -> object:
    if "hello" in request:
        return {"protocol": 1, "name": "starter", "version": "0.1", "modules": list(MODULES)}
    try:
        subject = MODULES[request["module"]](request["given"])
    except Refused as refusal:
        return {"id": request["id"], "results": [{"$error": str(refusal)} for _ in request["steps"]]}
    return {"id": request["id"], "results": [call(subject, step) for step in request["steps"]]}


for line in sys.stdin:
    print(json.dumps(answer(json.loads(line)), allow_nan=False), flush=True)
