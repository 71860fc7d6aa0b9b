"""Planted faults: does `tycho prove` find each one, and shrink it to a case that replays?"""

import json
import tempfile
import time
from pathlib import Path
from typing import Any

from mutation.builder import BUILD, PROGRAM, Builder
from mutation.mutants import ROOT, Mutant
from mutation.trials import adapter, cases_notice, refutations


def planted_in(module: str) -> list[dict[str, Any]]:
    path = ROOT / "conformance" / "modules" / module / "faults.json"
    listed = json.loads(path.read_text(encoding="utf-8-sig")) if module != "common" else []
    return [{**fault, "module": module} for fault in listed]


def mutant_for(fault: dict[str, Any]) -> Mutant:
    text = (ROOT / fault["file"]).read_text(encoding="utf-8")
    if text.count(fault["from"]) != 1:
        raise SystemExit(f"mutate: {fault['name']}: {fault['file']} holds {fault['from']!r} "
                         f"{text.count(fault['from'])} times, not once")
    return Mutant(fault["file"], text.index(fault["from"]), fault["from"], fault["to"])


def fault_objects(builder: Builder, fault: dict[str, Any]) -> list[Path]:
    """They are kept for as long as the sources and the flags are the same."""
    mutant = mutant_for(fault)
    folder = BUILD / "mutation" / "faults" / builder.digest_of(mutant)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        unfinished = Path(tempfile.mkdtemp(dir=folder.parent))
        if isinstance(objects := builder.objects_of(mutant, unfinished), str):
            raise SystemExit(f"mutate: {fault['name']}: the changed reference is {objects}")
        unfinished.rename(folder)
    return sorted(folder.glob("[0-9]*.o"))


def program_with(builder: Builder, faults: list[dict[str, Any]], folder: Path) -> Path:
    program = builder.link_with([path for fault in faults for path in fault_objects(builder, fault)], folder)
    if isinstance(program, str):
        raise SystemExit(f"mutate: {faults[0]['name']}: the changed reference does not link")
    return program


def plant_in_reference(builder: Builder, faults: list[dict[str, Any]], folder: Path) -> list[str]:
    level = ["--lockstep"] if faults[0].get("lockstep") else []
    return [*level, *adapter(program_with(builder, faults, folder), faults[0].get("backend", "software"))]


def hunt(builder: Builder, fault: dict[str, Any]) -> bool:
    module, backend = fault["module"], fault.get("backend", "software")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = program_with(builder, [fault], folder)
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
