"""Changes the reference, and asks whether the suite notices. Exit codes: 0 it does, 1 it does not."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from mutation.builder import Builder
from mutation.causes import Planter, measure_causes
from mutation.faults import hunt, plant_in_reference, planted_in
from mutation.port import PORT, bugs_in, hunt_in_port, plant_in_port
from mutation.sample import Sample, report, run_sample
from mutation.trials import users_of

LARGE_SAMPLES = ("grid", "collide", "move", "path", "render")


def try_planted(options: argparse.Namespace, modules: list[str]) -> bool:
    lists = getattr(options, "lists", None)
    planted = bugs_in(lists) if lists else [fault for module in modules for fault in planted_in(module)]
    chosen = [fault for fault in planted if fault["module"] in modules and options.only in fault["name"]]
    if options.command == "port":
        return hunt_in_port(chosen, options.jobs)
    if options.command == "causes":
        plant: Planter = plant_in_port
        if not lists:
            plant = partial(plant_in_reference, Builder())
        return measure_causes(chosen, plant, options.by or ["check", "prove"], options.pairs, options.jobs)
    with ThreadPoolExecutor(options.jobs) as pool:
        return bool(chosen) and all(list(pool.map(partial(hunt, Builder()), chosen)))


def main() -> int:
    modules = [*users_of("common"), "common"]
    parser = argparse.ArgumentParser(prog="tools/mutate", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="try the shipped cases on a seeded sample of mutants; it resumes")
    faults = commands.add_parser("faults", help="try `tycho prove` on each module's planted faults")
    port = commands.add_parser("port", help="try `tycho check` and `prove` on bugs planted in the JavaScript port")
    causes = commands.add_parser("causes", help="measure how well the cause of each planted fault is told")
    for command in (run, faults, port, causes):
        command.add_argument("--module", action="append", choices=modules, help="may be repeated (default: all)")
        command.add_argument("--jobs", type=int, default=os.cpu_count())
    run.add_argument("--backend", choices=["software", "gl"], help="which of the renderer's (default: each)")
    run.add_argument("--seed", type=int, default=1)
    run.add_argument("--count", type=int, help="mutants a module (default: 100 for the world and render, else 30)")
    run.add_argument("--pooled", action="store_true", help="judge all modules as one sample")
    run.add_argument("--survivors", action="store_true", help="after adding cases, try only the survivors again")
    run.add_argument("--prove", action="store_true", help="let `tycho prove` look for a case that kills each survivor")
    lists = sorted(path.stem for path in (PORT / "bugs").glob("*.json"))
    port.add_argument("lists", nargs="+", choices=lists)
    causes.add_argument("--port", dest="lists", action="append", choices=lists,
                        help="this list of the JavaScript port's bugs, in place of the reference's faults")
    causes.add_argument("--by", action="append", choices=["check", "prove"], help="(default: each)")
    causes.add_argument("--pairs", type=int, default=40, help="how many pairs of unrelated faults to plant together")
    for command in (faults, port, causes):
        command.add_argument("--only", default="", help="only those whose names hold this text")
    options = parser.parse_args()
    if options.command != "run":
        return 0 if try_planted(options, options.module or modules) else 1

    builder = Builder()
    verdicts: list[bool] = []
    total: Counter[str] = Counter()
    for module in options.module or modules:
        backends = ["software"] if module != "render" else [options.backend] if options.backend else ["software", "gl"]
        for backend in backends:
            sample = Sample(module, backend, options.seed, options.count or (100 if module in LARGE_SAMPLES else 30))
            counts = run_sample(builder, sample, options.jobs, options.survivors, options.prove)
            verdicts.append(report(f"{sample.name()}, seed {sample.seed}", counts))
            total += counts
    if options.pooled:
        verdicts = [report("all", total)]
    return 0 if verdicts and all(verdicts) else 1


sys.exit(main())
