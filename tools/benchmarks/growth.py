#!/usr/bin/env python3
"""growth.py TYCHO: the time and peak memory of `tycho check`, with its adapter, at a size and at ten times it."""
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Cases = list[dict[str, Any]]
GRID = {"w": 512, "h": 512, "layers": [{"name": "tiles"}]}


def open_map(tiles: int) -> Cases:
    side = int(tiles ** 0.5)
    walk = {"path": {"from": [0, 0], "to": [side - 1, 0], "cost": side - 1}}
    return [{"module": "path", "given": {"w": side, "h": side, "cells": [0] * side * side, "solid": [0]},
             "steps": [{"op": "find", "args": [0, 0, side - 1, 0], "judge": walk},
                       {"op": "distances", "args": [0, 0]}]}]


def script(steps: int) -> Cases:
    writes = [{"op": "set", "args": [0, i % 512, i // 512 % 512, 1], "want": True} for i in range(steps)]
    return [{"module": "grid", "given": GRID, "steps": [{"op": "seal"}, *writes, {"op": "changes"}]}]


def many_cases(count: int) -> Cases:
    return script(3) * count


def quads(count: int) -> Cases:
    fills = [{"op": "col.fillRect", "args": [i * 7 % 304, i * 13 % 164, 16, 16]} for i in range(count)]
    return [{"module": "render", "given": {"view": [320, 180]},
             "steps": [{"op": "frameBegin"}, *fills,
                       {"op": "read", "args": ["scene"], "judge": {"notRefused": {}}}]}]


def measure(cases: Cases) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        file, peak = Path(folder) / "cases.json", Path(folder) / "peak"
        file.write_text(json.dumps({"format": 1, "cases": [{"id": str(i), **case} for i, case in enumerate(cases)]}))
        start = time.monotonic()
        subprocess.run(["time", "-f", "%M", "-o", peak, sys.argv[1], "check", "--cases", file, "--jobs", "1"],
                       check=True, stdout=subprocess.DEVNULL)
        return time.monotonic() - start, int(peak.read_text()) / 1024


WORKS: list[tuple[str, Callable[[int], Cases], int]] = [
    ("tiles in a map", open_map, 512 * 512), ("steps in a script", script, 10_000), ("cases", many_cases, 2_000),
    ("quads in a frame", quads, 10_000)]
for name, make, size in WORKS:
    (seconds, mib), (more_seconds, more_mib) = measure(make(size)), measure(make(10 * size))
    print(f"{size:>7} {name:<18} {seconds:5.2f} s {mib:4.0f} MiB; at ten times: "
          f"{more_seconds / seconds:4.1f}x the time, {more_mib / mib:4.1f}x the memory")
