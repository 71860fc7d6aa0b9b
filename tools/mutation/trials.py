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


def users_of(module: str) -> list[str]:
    """`common` has no ops of its own, so it is tried through every module that may use it."""
    every = sorted(path.name for path in (ROOT / "conformance" / "cases").iterdir() if path.is_dir())
    return every if module == "common" else [module]


def case_folders(module: str) -> list[Path]:
    return [ROOT / "conformance" / "cases" / user for user in users_of(module)]


def first_failure(words: list[str]) -> str | None:
    """Runs `tycho` until its first failure, and answers that one's headline."""
    with subprocess.Popen([str(PROGRAM), words[0], "--all", *words[1:]], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True) as run:
        said = ""
        for line in run.stdout or ():
            if line.startswith(FAILURES) or "did not say hello" in line:
                run.terminate()
                return line.strip()
            said += line
    if run.returncode != 0:
        raise SystemExit(f"mutate: tycho {words[0]} exited with {run.returncode}:\n{said}")
    return None


def cases_notice(program: Path, module: str, backend: str, folder: Path, cases: Path | None = None) -> bool:
    """Whether any of the module's own shipped cases fails."""
    sources = [f"--cases={path}" for path in ([cases] if cases else case_folders(module))]
    return first_failure(["check", *sources, "--lockstep", "--jobs", "1", "--timeout", SECONDS_A_CASE,
                          "--out", str(folder / "out"), *adapter(program, backend)]) is not None


def refutations(program: Path, module: str, backend: str, save: Path, flags: list[str]) -> list[Refutation]:
    """What `tycho prove` finds, the shortest first."""
    report = save / "report.json"
    command = [str(PROGRAM), "prove", *(f"--module={user}" for user in users_of(module)), "--jobs", "1",
               "--json", str(report), "--out", str(save), "--cause-time", "0", *flags, *adapter(program, backend)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"mutate: tycho prove could not run:\n{done.stderr}")
    found = [Refutation(entry["id"], entry["steps"], Path(entry["saved"]))
             for entry in json.loads(report.read_text(encoding="utf-8"))["cases"] if "saved" in entry]
    return sorted(found, key=lambda refutation: refutation.steps)
