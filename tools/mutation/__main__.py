"""Changes the reference, and asks whether the suite notices. Exit codes: 0 it does, 1 it does not."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from mutation.builder import Builder
from mutation.faults import hunt, planted_in
from mutation.port import PORT, hunt_in_port
from mutation.sample import Sample, report, run_sample
from mutation.trials import users_of

LARGE_SAMPLES = ("grid", "collide", "move", "path", "render")


def main() -> int:
    modules = [*users_of("common"), "common"]
    parser = argparse.ArgumentParser(prog="tools/mutate", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="try the shipped cases on a seeded sample of mutants; it resumes")
    faults = commands.add_parser("faults", help="try `tycho prove` on each module's planted faults")
    port = commands.add_parser("port", help="try `tycho check` and `prove` on bugs planted in the JavaScript port")
    for command in (run, faults, port):
        command.add_argument("--module", action="append", choices=modules, help="may be repeated (default: all)")
        command.add_argument("--jobs", type=int, default=os.cpu_count())
    run.add_argument("--backend", choices=["software", "gl"], help="which of the renderer's (default: each)")
    run.add_argument("--seed", type=int, default=1)
    run.add_argument("--count", type=int, help="mutants a module (default: 100 for the world and render, else 30)")
    run.add_argument("--pooled", action="store_true", help="judge all modules as one sample")
    run.add_argument("--survivors", action="store_true", help="after adding cases, try only the survivors again")
    run.add_argument("--prove", action="store_true", help="let `tycho prove` look for a case that kills each survivor")
    port.add_argument("lists", nargs="+", choices=sorted(path.stem for path in (PORT / "bugs").glob("*.json")))
    for command in (faults, port):
        command.add_argument("--only", default="", help="only those whose names hold this text")
    options = parser.parse_args()
    if options.command == "port":
        return 0 if hunt_in_port(options.lists, options.module or modules, options.only, options.jobs) else 1

    builder = Builder()
    verdicts: list[bool] = []
    total: Counter[str] = Counter()
    for module in options.module or modules:
        if options.command == "faults":
            chosen = [fault for fault in planted_in(module) if options.only in fault["name"]]
            with ThreadPoolExecutor(options.jobs) as pool:
                verdicts += pool.map(lambda fault: hunt(builder, module, fault), chosen)
            continue
        backends = ["software"] if module != "render" else [options.backend] if options.backend else ["software", "gl"]
        for backend in backends:
            sample = Sample(module, backend, options.seed, options.count or (100 if module in LARGE_SAMPLES else 30))
            counts = run_sample(builder, sample, options.jobs, options.survivors, options.prove)
            verdicts.append(report(f"{sample.name()}, seed {sample.seed}", counts))
            total += counts
    if options.command == "run" and options.pooled:
        verdicts = [report("all", total)]
    return 0 if verdicts and all(verdicts) else 1


sys.exit(main())
