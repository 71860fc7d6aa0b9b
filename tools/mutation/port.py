"""Bugs planted in the JavaScript port: do `tycho check` and `tycho prove` catch them, at their defaults?"""

import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mutation.mutants import ROOT
from mutation.sample import TARGET
from mutation.shares import share_text
from mutation.trials import first_failure

PORT = ROOT / "conformance" / "adapters" / "js"
WORLD = ("grid", "collide", "move", "path")

Bug = dict[str, Any]


def edited_files(bug: Bug) -> dict[str, str]:
    texts: dict[str, str] = {}
    for edit in bug["edits"]:
        text = texts.get(edit["file"]) or (PORT / edit["file"]).read_text(encoding="utf-8")
        if text.count(edit["from"]) != 1:
            raise SystemExit(f"mutate: {bug['name']}: {edit['file']} holds {edit['from']!r} "
                             f"{text.count(edit['from'])} times, not once")
        texts[edit["file"]] = text.replace(edit["from"], edit["to"])
    return texts


def programs_of(module: str) -> list[str]:
    return ["adapter.mjs", "engine/index.mjs"] if module in WORLD else ["contrary/adapter.mjs"]


def bugs_in(names: list[str]) -> list[Bug]:
    lists = [json.loads((PORT / "bugs" / f"{name}.json").read_text(encoding="utf-8-sig")) for name in names]
    return [{**bug, "program": programs_of(bug["module"])} for listed in lists for bug in listed]


def plant_in_port(bugs: list[Bug], folder: Path) -> list[str]:
    copy = Path(shutil.copytree(PORT, folder / "js"))
    for bug in bugs:
        for file, text in edited_files(bug).items():
            (copy / file).write_text(text, encoding="utf-8")
    return ["--", "node", *(str(copy / program) for program in programs_of(bugs[0]["module"]))]


def catch(bug: Bug) -> str | None:
    """The first failure of a copy of the port that has the bug."""
    with tempfile.TemporaryDirectory() as folder:
        rest = ["--module", bug["module"], "--jobs", "1", "--out", folder, *plant_in_port([bug], Path(folder))]
        failure = first_failure(["check", *rest]) or first_failure(["prove", "--shrink-time", "0", *rest])
    if failure and "did not say hello" in failure:
        raise SystemExit(f"mutate: {bug['name']}: the changed port does not start")
    return failure


def hunt_in_port(bugs: list[Bug], jobs: int) -> bool:
    """Prints each bug's fate, and answers whether the share caught meets the target."""
    for bug in bugs:
        edited_files(bug)
    sound = [{"name": "no bug", "module": module, "edits": []} for module in sorted({bug["module"] for bug in bugs})]
    caught = 0
    pool = ThreadPoolExecutor(jobs)
    try:
        for bug, failure in zip(sound + bugs, pool.map(catch, sound + bugs)):
            if failure and not bug["edits"]:
                raise SystemExit(f"mutate: the unchanged port fails: {failure}")
            if bug["edits"]:
                caught += failure is not None
                print(f"caught {bug['module']}: {bug['name']}: {failure.split(',')[0]}" if failure
                      else f"MISSED {bug['module']}: {bug['name']}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"caught {share_text(caught, len(bugs))}")
    return bool(bugs) and caught >= TARGET * len(bugs)
