#!/usr/bin/env python3
"""broken_adapter.py TYCHO FAULT TEXT [PID_FILE]: the reference, but it commits FAULT on each line that holds TEXT."""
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


def spoil(reply: dict[str, Any]) -> None:
    results = reply.get("results", [None])
    if fault == "wrong":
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


with subprocess.Popen([tycho, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reference:
    assert reference.stdin and reference.stdout
    for line in sys.stdin:
        print(line, end="", file=reference.stdin, flush=True)
        answer = json.loads(reference.stdout.readline())
        if trigger in line and fault != "deaf":
            spoil(answer)
        print(json.dumps(answer), flush=True)
        if fault == "deaf":
            time.sleep(600)
