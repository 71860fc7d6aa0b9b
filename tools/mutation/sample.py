"""The mutation run: do the shipped cases notice a seeded sample of mutants?"""

import hashlib
import json
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from mutation.builder import BUILD, PROGRAM, Builder
from mutation.mutants import ROOT, Mutant, mutants_of
from mutation.shares import share_text
from mutation.trials import case_folders, cases_notice, refutations

TARGET = 0.95
COUNTED = ("killed", "survived")
EXCUSES = ("equivalent", "open", "unreachable", "costly", "speed")


@dataclass(frozen=True)
class Sample:
    module: str
    backend: str
    seed: int
    count: int

    def name(self) -> str:
        return self.module + ("-gl" if self.backend == "gl" else "")

    def backends(self) -> list[str]:
        """The software renderer's sample has the files that both back ends share."""
        return ["software", "gl"] if self.name() == "render" else [self.backend]


def key_of(mutant: Mutant) -> str:
    return json.dumps(mutant.entry(), ensure_ascii=False)


def in_seeded_order(sample: Sample) -> list[Mutant]:
    """Ordered by a hash of each one's text, so that an edit to the source leaves the rest of the sample alone."""
    distinct = {key_of(mutant): mutant for mutant in reversed(mutants_of(sample.module, sample.backend))}
    ranked = sorted(distinct, key=lambda key: hashlib.sha256(f"{sample.seed} {key}".encode()).digest())
    return [distinct[key] for key in ranked]


def excuses_of(module: str) -> dict[str, str]:
    """The kind of each excused mutant, by its key."""
    path = ROOT / "conformance" / "modules" / module / "excused.json"
    entries = json.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else []
    for entry in entries:
        if not all(entry.get(field) for field in ("file", "from", "to", "why")) or entry.get("kind") not in EXCUSES:
            raise SystemExit(f"mutate: {path}: each entry needs file, from, to, why and a kind of {EXCUSES}: {entry}")
    return {key_of(Mutant(entry["file"], 0, entry["from"], entry["to"])): entry["kind"] for entry in entries}


class Ledger:
    """Fates so far, one a line, for resuming. A fate holds only for the sources and cases that it was found with."""

    def __init__(self, sample: Sample, trust_kills: bool) -> None:
        self.path = BUILD / "mutation" / f"{sample.name()}.jsonl"
        self.path.parent.mkdir(exist_ok=True)
        self.path.touch()
        digest = hashlib.sha256()
        for folder in (ROOT / "reference" / sample.module, *case_folders(sample.module)):
            for file in sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".md"):
                digest.update(file.read_bytes())
        self.digest = digest.hexdigest()
        lines = self.path.read_text(encoding="utf-8").splitlines()
        self.fates: dict[str, str] = {
            key: fate for found_with, key, fate in (json.loads(line) for line in lines if line.endswith("]"))
            if found_with == self.digest or (trust_kills and fate != "survived")}

    def add(self, mutant: Mutant, fate: str) -> None:
        self.fates[key_of(mutant)] = fate
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps([self.digest, key_of(mutant), fate]) + "\n")


def try_mutant(builder: Builder, sample: Sample, mutant: Mutant) -> str:
    with tempfile.TemporaryDirectory() as folder:
        program = builder.build(mutant, Path(folder))
        if isinstance(program, str):
            return program
        backends = [sample.backend] if "/software/" in mutant.file else sample.backends()
        noticed = any(cases_notice(program, sample.module, backend, Path(folder)) for backend in backends)
        return "killed" if noticed else "survived"


def seek_killer(builder: Builder, sample: Sample, mutant: Mutant) -> str:
    save = BUILD / "mutation" / sample.name() / hashlib.sha256(key_of(mutant).encode()).hexdigest()[:8]
    with tempfile.TemporaryDirectory() as folder:
        program = builder.build(mutant, Path(folder))
        assert isinstance(program, Path)
        found = refutations(program, sample.module, sample.backend, save, ["--lockstep", "--shrink-time", "3"])
    return f"this case kills it: {found[0].saved}" if found else "tycho prove does not find it either"


def run_sample(builder: Builder, sample: Sample, jobs: int, trust_kills: bool, prove: bool) -> Counter[str]:
    ledger = Ledger(sample, trust_kills)
    excused = excuses_of(sample.module)
    if any(cases_notice(PROGRAM, sample.module, backend, BUILD / "mutation") for backend in sample.backends()):
        raise SystemExit(f"mutate: the unchanged reference fails the cases of {sample.name()}")

    # A mutant that does not compile, or changes no code, gives its place to the next.
    waiting = in_seeded_order(sample)
    tried: list[Mutant] = []
    while waiting and (short := sample.count - sum(ledger.fates[key_of(each)] in COUNTED for each in tried)) > 0:
        batch, waiting = waiting[:short], waiting[short:]
        new = [mutant for mutant in batch if key_of(mutant) not in ledger.fates]
        pool = ThreadPoolExecutor(jobs)
        try:
            for mutant, fate in zip(new, pool.map(lambda each: try_mutant(builder, sample, each), new)):
                ledger.add(mutant, fate)
        finally:
            pool.shutdown(cancel_futures=True)
        tried += batch

    counts: Counter[str] = Counter()
    for mutant in tried:
        fate = ledger.fates[key_of(mutant)]
        fate = excused.get(key_of(mutant), fate) if fate == "survived" else fate
        counts[fate] += 1
        if fate == "survived":
            print(f"SURVIVED {mutant.place()}\n  {key_of(mutant)}", flush=True)
            if prove:
                print(f"  {seek_killer(builder, sample, mutant)}", flush=True)
    return counts


def report(name: str, counts: Counter[str]) -> bool:
    """Prints the tally, and answers whether it meets the target."""
    live = counts["killed"] + counts["survived"]
    excused = ", ".join(f"{counts[kind]} {kind}" for kind in EXCUSES if counts[kind]) or "none"
    print(f"{name}: killed {share_text(counts['killed'], live)}; excused besides: {excused}; "
          f"{counts['identical']} changed no code and {counts['invalid']} did not compile", flush=True)
    return live > 0 and counts["killed"] >= TARGET * live
