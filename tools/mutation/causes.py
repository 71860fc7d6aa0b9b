"""How well do `tycho check` and `tycho prove` tell the cause of a fault that they find?"""

import json
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from mutation.builder import PROGRAM
from mutation.mutants import ROOT
from mutation.shares import share_text

MEDIAN_LINES, MOST_LINES, FEW_BLOCKS, NAMED = 50, 150, 0.8, 0.9

Fault = dict[str, Any]
# The flags and the adapter's command for an implementation with these faults, made in that folder.
Planter = Callable[[list[Fault], Path], list[str]]


@dataclass(frozen=True)
class Telling:
    faults: list[Fault]
    lines: int
    blocks: list[list[str]]  # The rules of each, as they are printed.

    def names_rule(self) -> bool:
        return self.faults[0]["rule"] in self.blocks[0][:3]

    def keeps_apart(self) -> bool:
        """Whether each of two faults has its rule among the first three of a block of its own."""
        first, second = (fault["rule"] for fault in self.faults)
        return any(first in one[:3] and second in other[:3]
                   for i, one in enumerate(self.blocks) for j, other in enumerate(self.blocks) if i != j)


def shown_in(module: str) -> list[str]:
    """The module, and those that are built on it."""
    declared = [json.loads(path.read_text(encoding="utf-8")) for path in (ROOT / "spec" / "ops").glob("*.json")]
    return [module, *(each["module"] for each in declared if module in each.get("uses", []))]


def tell(command: str, faults: list[Fault], words: list[str], folder: Path) -> Telling:
    modules = sorted({module for fault in faults for module in shown_in(fault["module"])})
    report = folder / "report.json"
    done = subprocess.run([str(PROGRAM), command, *(f"--module={module}" for module in modules), "--jobs", "1",
                           "--json", str(report), "--out", str(folder / command), *words],
                          capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"mutate: {faults[0]['name']}: tycho {command} could not run:\n{done.stderr}")
    causes = json.loads(report.read_text(encoding="utf-8"))["causes"]
    return Telling(faults, (done.stdout + done.stderr).count("\n"), [cause["rules"] for cause in causes])


def tell_each(plantings: list[list[Fault]], commands: list[str], plant: Planter, jobs: int) -> dict[str, list[Telling]]:
    """By command, for those plantings that it fails."""
    def tell_all(faults: list[Fault]) -> list[Telling]:
        with tempfile.TemporaryDirectory() as folder:
            words = plant(faults, Path(folder))
            tellings = [tell(command, faults, words, Path(folder)) for command in commands]
        for command, telling in zip(commands, tellings):
            names = " + ".join(f"{fault['name']} ({fault['rule']})" for fault in faults)
            blocks = "; ".join(", ".join(rules[:3]) for rules in telling.blocks) or "not found"
            print(f"{command}: {names}: {telling.lines} lines: {blocks}", flush=True)
        return tellings

    with ThreadPoolExecutor(jobs) as pool:
        rows = list(pool.map(tell_all, plantings))
    return {command: [row[i] for row in rows if row[i].blocks] for i, command in enumerate(commands)}


def report_singles(command: str, tellings: list[Telling]) -> bool:
    if not tellings:
        print(f"{command} finds none of them")
        return False
    lines = [telling.lines for telling in tellings]
    few, named = sum(len(telling.blocks) <= 2 for telling in tellings), sum(map(Telling.names_rule, tellings))
    print(f"{command}, one fault: a median of {statistics.median(lines):g} lines, and {max(lines)} at most\n"
          f"  two blocks or fewer: {share_text(few, len(tellings))}\n"
          f"  its rule among the first three named: {share_text(named, len(tellings))}")
    return (statistics.median(lines) <= MEDIAN_LINES and max(lines) <= MOST_LINES
            and few >= FEW_BLOCKS * len(tellings) and named >= NAMED * len(tellings))


def unrelated_pairs(faults: list[Fault], count: int) -> list[list[Fault]]:
    """Half are within a module, which is the hard kind. Faults of one family of rules, or in one file, are related."""
    def files_of(fault: Fault) -> set[str]:
        return {edit["file"] for edit in fault.get("edits", [fault])}

    pairs = [[one, other] for one, other in combinations(faults, 2)
             if one["rule"].split(".")[:2] != other["rule"].split(".")[:2] and not files_of(one) & files_of(other)
             and all(one.get(key) == other.get(key) for key in ("backend", "lockstep", "program"))]
    random.Random(1).shuffle(pairs)
    within = [pair for pair in pairs if pair[0]["module"] == pair[1]["module"]][:(count + 1) // 2]
    return within + [pair for pair in pairs if pair[0]["module"] != pair[1]["module"]][:count - len(within)]


def measure_causes(faults: list[Fault], plant: Planter, commands: list[str], pairs: int, jobs: int) -> bool:
    """Prints the figures, and answers whether those for one fault meet their aims."""
    singles = tell_each([[fault] for fault in faults], commands, plant, jobs)
    found = [fault for fault in faults
             if all(any(telling.faults == [fault] for telling in singles[command]) for command in commands)]
    doubles = tell_each(unrelated_pairs(found, pairs), commands, plant, jobs)
    verdicts = [report_singles(command, singles[command]) for command in commands]
    for command, tellings in doubles.items():
        for kind, modules in (("within a module", 1), ("in two modules", 2)):
            chosen = [each for each in tellings if len({fault["module"] for fault in each.faults}) == modules]
            if chosen:
                print(f"{command}, two faults {kind}:\n"
                      f"  separate blocks: {share_text(sum(len(each.blocks) > 1 for each in chosen), len(chosen))}\n"
                      "  each rule in a block of its own: "
                      f"{share_text(sum(map(Telling.keeps_apart, chosen)), len(chosen))}")
    return all(verdicts)
