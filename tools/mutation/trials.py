"""Asks the suite what it makes of a changed reference."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from mutation.builder import PROGRAM
from mutation.mutants import ROOT

FAILURES = ("FAIL ", "CRASH ", "TIMEOUT ", "PROTOCOL ")
SECONDS_A_CASE = "8"


@dataclass(frozen=True)
class Refutation:
    property_id: str
    steps: int
    saved: Path


def adapter(program: Path, backend: str) -> list[str]:
    # A mutant may allocate without end.
    return ["--", "prlimit", f"--data={2 << 30}", "--core=0", str(program), "serve", "--backend", backend]


def cases_notice(program: Path, module: str, backend: str, folder: Path, cases: Path | None = None) -> bool:
    """Whether any of the module's own shipped cases fails. It stops at the first."""
    command = [str(PROGRAM), "check", "--cases", str(cases or ROOT / "conformance" / "cases" / module), "--lockstep",
               "--jobs", "1", "--timeout", SECONDS_A_CASE, "--out", str(folder / "out"), *adapter(program, backend)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
        said = ""
        for line in run.stdout or ():
            if line.startswith(FAILURES) or "did not say hello" in line:
                run.terminate()
                return True
            said += line
    if run.returncode != 0:
        raise SystemExit(f"mutate: tycho check could not run:\n{said}")
    return False


def refutations(program: Path, module: str, backend: str, save: Path, flags: list[str]) -> list[Refutation]:
    """What `tycho prove` finds, the shortest first."""
    report = save / "report.json"
    command = [str(PROGRAM), "prove", "--module", module, "--jobs", "1", "--json", str(report), "--out", str(save),
               *flags, *adapter(program, backend)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"mutate: tycho prove could not run:\n{done.stderr}")
    found = [Refutation(entry["id"], entry["steps"], Path(entry["saved"]))
             for entry in json.loads(report.read_text(encoding="utf-8"))["cases"] if "saved" in entry]
    return sorted(found, key=lambda refutation: refutation.steps)
