#!/usr/bin/env python3
"""report.py GCOVR.json: the lines of the reference that no case ran. Fails under 98% of those that can be reached."""
import json
import sys
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TARGET = 0.98

Line = tuple[str, int]


def text_of(file: str) -> list[str]:
    return (ROOT / file).read_text(encoding="utf-8").splitlines()


def runs_by_line(report: Path) -> Counter[Line]:
    runs: Counter[Line] = Counter()
    for entry in json.loads(report.read_bytes())["files"]:
        # Headers are included through links in the build folder.
        file = str((ROOT / entry["file"]).resolve().relative_to(ROOT))
        for line in entry["lines"]:
            if not line.get("gcovr/noncode"):
                runs[file, line["line_number"]] += line["count"]
    return runs


def unreachable_lines() -> set[Line]:
    lines: set[Line] = set()
    for entry in json.loads((HERE / "unreachable.json").read_bytes()):
        numbered = list(enumerate(text_of(entry["file"]), 1))
        starts = [number for number, text in numbered if entry["from"] in text]
        ends = [number for number, text in numbered if starts and number >= starts[0] and entry["to"] in text]
        if len(starts) != 1 or not ends:
            sys.exit(f"unreachable.json: {entry['file']} must have {entry['from']!r} once, and then {entry['to']!r}")
        lines.update((entry["file"], number) for number in range(starts[0], ends[0] + 1))
    return lines


def main() -> None:
    runs = runs_by_line(Path(sys.argv[1]))
    ran = {line for line, count in runs.items() if count > 0}
    reachable = runs.keys() - unreachable_lines()
    if wrongly_listed := ran - reachable:
        file, number = min(wrongly_listed)
        sys.exit(f"{file}:{number} is listed in unreachable.json, but a case ran it")
    for file, number in sorted(reachable - ran):
        print(f"{file}:{number}: {text_of(file)[number - 1].strip()}")
    print(f"The cases ran {len(ran)} lines: {len(ran) / len(runs):.1%} of all {len(runs)}, "
          f"and {len(ran) / len(reachable):.1%} of the {len(reachable)} that the protocol can reach.")
    if len(ran) < TARGET * len(reachable):
        sys.exit(f"That is under {TARGET:.0%}.")


main()
