"""Planted faults: does `tycho prove` find each one, and shrink it to a case that replays?"""

import json
import tempfile
import time
from pathlib import Path
from typing import Any

from mutation.builder import PROGRAM, Builder
from mutation.mutants import ROOT, Mutant
from mutation.trials import cases_notice, refutations


def planted_in(module: str) -> list[dict[str, Any]]:
    path = ROOT / "conformance" / "modules" / module / "faults.json"
    return list(json.loads(path.read_text(encoding="utf-8-sig"))) if module != "common" else []


def mutant_for(fault: dict[str, Any]) -> Mutant:
    text = (ROOT / fault["file"]).read_text(encoding="utf-8")
    if text.count(fault["from"]) != 1:
        raise SystemExit(f"mutate: {fault['name']}: {fault['file']} holds {fault['from']!r} "
                         f"{text.count(fault['from'])} times, not once")
    return Mutant(fault["file"], text.index(fault["from"]), fault["from"], fault["to"])


def hunt(builder: Builder, module: str, fault: dict[str, Any]) -> bool:
    backend = fault.get("backend", "software")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = builder.build(mutant_for(fault), folder)
        if isinstance(program, str):
            raise SystemExit(f"mutate: {fault['name']}: the changed reference is {program}")
        start = time.monotonic()
        found = refutations(program, module, backend, folder / "saved", ["--lockstep"] if fault.get("lockstep") else [])
        seconds = time.monotonic() - start
        if not found:
            print(f"MISSED {module}: {fault['name']}", flush=True)
            return False
        best = found[0]
        replays = (cases_notice(program, module, backend, folder, best.saved)
                   and not cases_notice(PROGRAM, module, backend, folder, best.saved))
    print(f"{'found' if replays else 'DOES NOT REPLAY'} {module}: {fault['name']}: {best.property_id}, "
          f"{best.steps} step{'' if best.steps == 1 else 's'}, {seconds:.1f} s", flush=True)
    return replays
