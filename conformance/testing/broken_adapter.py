#!/usr/bin/env python3
"""broken_adapter.py TYCHO FAULT TEXT [PID_FILE]: the reference, but it commits FAULT on each line that holds TEXT.

FAULT is a name, or Python: `on=CODE` runs on each such line, `start=CODE` before the hello, and `end=CODE` once the
input has ended. CODE sees the `request`, its `steps`, the `reply`, its `results`, and the `count` of cases so far.
"""
import json
import os
import signal
import subprocess
import sys
import time
from typing import Any

tycho, fault, trigger, *pid_file = sys.argv[1:]
HOSTILE = "</script><img src=x onerror=document.title='owned'>]]>&\x1b[31m\x00\ufffe"


def leave_a_child() -> None:
    child = subprocess.Popen(["sleep", "600"], start_new_session=True)
    with open(pid_file[0], "a", encoding="utf-8") as file:
        print(os.getpid(), child.pid, file=file)


def run_code(moment: str, **names: Any) -> None:
    if fault.startswith(moment + "="):
        exec(fault.removeprefix(moment + "="), {"os": os, "sys": sys, "time": time, **names})


def spoil(request: dict[str, Any], reply: dict[str, Any], count: int) -> None:
    results = reply.get("results", [None])
    if "=" in fault:
        run_code("on", request=request, steps=request.get("steps"), reply=reply, results=results, count=count)
    elif fault == "wrong":
        results[-1] = 12345
    elif fault == "hostile":
        results[-1] = reply["name"] = HOSTILE
    elif fault == "unsupported":
        results[-1] = {"$unsupported": "not yet"}
    elif fault == "refuse":
        results[-1] = {"$error": "no thanks"}
    elif fault == "nan":
        results[-1] = float("nan")
    elif fault == "wrong-id":
        reply["id"] = "another"
    elif fault == "too-few":
        results.pop()
    elif fault == "new-protocol":
        reply["protocol"] = 2
    elif fault == "only-path":
        reply["modules"] = ["path"]
    elif fault == "crash":
        print("about to fall", HOSTILE, file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGSEGV)
    elif fault == "exit":
        sys.exit(0)
    elif fault == "not-json":
        print("debug: here", flush=True)
    elif fault == "windows":
        sys.stdout = open(1, "w", encoding="utf-8", newline="\r\n", closefd=False)
    elif fault == "litter":
        leave_a_child()
    elif fault == "hang":
        if pid_file:
            leave_a_child()
        time.sleep(600)
    elif fault in ("flood-output", "flood-log"):
        while True:
            os.write(1 if fault == "flood-output" else 2, b"x" * (1 << 20))
    else:
        raise ValueError(fault)


run_code("start")
with subprocess.Popen([tycho, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reference:
    assert reference.stdin and reference.stdout
    for cases_so_far, line in enumerate(sys.stdin):
        print(line, end="", file=reference.stdin, flush=True)
        answer = json.loads(reference.stdout.readline())
        if trigger in line and fault != "deaf":
            spoil(json.loads(line), answer, cases_so_far)
        print(json.dumps(answer), flush=True)
        if fault == "deaf":
            time.sleep(600)
run_code("end")
