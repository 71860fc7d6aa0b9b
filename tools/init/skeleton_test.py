"""Takes each language's skeleton as its user would: writes it, builds it, runs it, and fills in some stubs.

probes/LANGUAGE.txt has a real `grid.layer`, and bodies for other stubs that show what the callbacks and the wire do.
"""
import json
import os
import random
import re
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
NODE_PACKAGES = HERE.parent.parent / "conformance/adapters/node_modules"
TYCHO = str(Path(sys.argv[1]).resolve())

# Debian's crates stand in for crates.io, and Debian's Rust is the oldest that the skeleton allows.
CARGO = ("PATH=/usr/bin:/bin CARGO_HOME=\"$PWD/../cargo\" RUSTFLAGS=-Dwarnings CARGO_PROFILE_DEV_DEBUG=0 "
         "cargo --config 'source.crates-io.replace-with=\"debian\"' "
         "--config 'source.debian.directory=\"/usr/share/cargo/registry\"' build --offline")


@dataclass
class Language:
    name: str
    build: str  # It fails on any warning.
    adapter: list[str]
    list_file: str
    stubs: str
    stub_body: str


LANGUAGES = [
    Language("rust", CARGO, ["target/debug/adapter"], "src/lib.rs", "src/{}.rs", r"wire::not_ported\(.*"),
    Language("cpp", "CXXFLAGS=-Werror cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=None && cmake --build build",
             ["build/adapter"], "src/main.cpp", "src/{}.cpp", r"wire::not_ported\(.*"),
    Language("python", "mypy && flake8 --select F", ["./adapter.py"], "adapter.py", "port/{}.py",
             r"raise wire\.Unsupported"),
    Language("javascript", '"$PACKAGES/.bin/tsc" --typeRoots "$PACKAGES/@types"', ["node", "adapter.mjs"],
             "adapter.mjs", "port/{}.mjs", r"throw new wire\.Unsupported\(\);"),
]


def run(folder: Path, command: list[str], code: int | None = 0, given: str = "") -> "subprocess.CompletedProcess[str]":
    ran = subprocess.run(command, cwd=folder, input=given, capture_output=True, encoding="utf-8",
                         env={**os.environ, "PACKAGES": str(NODE_PACKAGES)})
    assert code in (None, ran.returncode), f"in {folder}, {command}: {ran.returncode}\n{ran.stdout[-4000:]}{ran.stderr}"
    return ran


def init(folder: Path, language: str, modules: list[str], code: int = 0) -> "subprocess.CompletedProcess[str]":
    flags = [word for module in modules for word in ("--module", module)]
    return run(folder.parent, [TYCHO, "init", "--lang", language, *flags, folder.name], code)


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def statuses(port: Path, language: Language, *flags: str) -> dict[str, str]:
    ran = run(port, [TYCHO, "check", "--jobs", "1", "--json", "-", *flags, "--", *language.adapter], None)
    report = json.loads(ran.stdout)
    assert report["finished"] and not report["problems"], ran.stderr
    return {case["id"]: case["status"] for case in report["cases"]}


def replies(port: Path, language: Language, lines: str) -> list[Any]:
    return [json.loads(line) for line in run(port, language.adapter, given=lines).stdout.rstrip().split("\n")]


def fill_in(port: Path, language: Language) -> None:
    probes = (HERE / "probes" / f"{language.name}.txt").read_text()
    for module, method, body in re.findall(r"^== (\w+) (\w+)\n((?:(?!==).*\n)+)", probes, re.MULTILINE):
        path = port / language.stubs.format(module)
        text = path.read_text(encoding="utf-8")
        if method == "import":
            text = body + text
        else:
            stub = re.search(rf"^ +[^/#* ]*[^/#*\n]*\b{method}\(.*\n(( +){language.stub_body})", text, re.MULTILINE)
            assert stub, f"{path} has no stub {method}"
            text = text[:stub.start(1)] + "\n".join(stub[2] + line for line in body.splitlines()) + text[stub.end(1):]
        path.write_text(text, encoding="utf-8")


def check_crossing(port: Path, language: Language) -> None:
    """What a case file cannot show: the spelling of numbers, a refusal's text, and a crash."""
    def results(module: str, given: str, *steps: str) -> Any:
        line = f'{{"id": "x", "module": "{module}", "given": {given}, "steps": [{", ".join(steps)}]}}\n'
        return replies(port, language, line)[0]["results"]

    rng = random.Random(1)
    doubles = [struct.unpack("d", struct.pack("Q", rng.randrange(0x7FF << 52)))[0] for _ in range(500)]
    doubles += [5e-324, sys.float_info.max, -2.0 ** 63, *(rng.uniform(-99, 99) for _ in range(500))]
    place = '{"space": [], "body": {"x": 0, "y": 0}}'
    back = results("move", place, *(f'{{"op": "topdown", "args": [{x!r}, -0, 1]}}' for x in doubles))
    assert [(float(each["x"]), each["y"]) for each in back] == [(x, -1) for x in doubles]

    wholes = '{"w": 1e300, "h": -0, "layers": [{"name": "a", "fill": 2.0, "data": [1e2, -0.0]}], "make": null}'
    assert results("grid", wholes, '{"op": "changes", "args": []}') == [{"a": [2]}]
    assert results("render", '{"view": [1, 1]}', '{"op": "glow.drawImage", "args": ["é🐉", 1, 2, 3, 4]}',
                   '{"op": "warm", "args": ["a", "b", "c"]}') == [{"$error": "true é🐉 4"}, {"$error": "c"}]
    bug = '{"id": "x", "module": "grid", "given": {"w": 1, "h": 1, "layers": []}, '
    bug += '"steps": [{"op": "seal", "args": []}]}'
    crashed = run(port, language.adapter, None, bug)
    assert crashed.returncode != 0 and not crashed.stdout and "a bug" in crashed.stderr, crashed


def check_language(work: Path, language: Language, requests: str) -> None:
    whole, port = work / f"whole {language.name}", work / f"my {language.name}"
    hello = '{"hello": {"protocol": 1}}\n'
    build = ["sh", "-c", language.build]

    # One module, whose types need those of two others.
    init(port, language.name, ["move"])
    run(port, build)
    assert replies(port, language, hello)[0]["modules"] == ["move"]
    assert set(statuses(port, language).values()) == {"unsupported"}

    # The rest are added to it. The lines that init asks for are those that the whole skeleton's list has.
    init(whole, language.name, [])
    modules = sorted(path.stem for path in (HERE.parent.parent / "spec/ops").glob("*.json"))
    before = (port / language.list_file).read_text()
    asked = init(port, language.name, [module for module in modules if module != "move"]).stdout.splitlines()
    listed = (whole / language.list_file).read_text().replace("whole" + language.name, "my" + language.name)
    assert (port / language.list_file).read_text() == before
    assert set(listed.splitlines()) - set(before.splitlines()) <= set(asked)
    (port / language.list_file).write_text(listed)
    run(port, build)

    # The runner looks no further than a case's first unsupported step, so each step's answer is read here.
    greeting, *answers = replies(port, language, hello + requests)
    assert sorted(greeting["modules"]) == modules and len(answers) == requests.count("\n") > 1000
    for answer in answers:
        assert all(result == {"$unsupported": "not ported yet"} for result in answer["results"]), answer
    malformed = statuses(port, language, "--lockstep", "--only", "*-malformed", "--only", "floor/a-list-of-*")
    assert set(malformed.values()) <= {"passed", "unsupported"}, malformed
    assert malformed["floor/a-list-of-favours-is-refused"] == "passed"

    fill_in(port, language)
    run(port, build)
    ported = statuses(port, language, "--op", "grid.layer")
    assert len(ported) >= 3 and set(ported.values()) == {"passed"}, ported
    probed = statuses(port, language, "--cases", str(work / "cases.json"))
    assert set(probed.values()) == {"passed"}, probed
    check_crossing(port, language)
    print(f"{language.name}: {len(answers)} requests unsupported, then {len(ported) + len(probed)} cases passed")


def check_refusals(work: Path) -> None:
    port = work / "taken"
    port.mkdir()
    (port / "pyproject.toml").write_text("mine")
    assert "taken/pyproject.toml" in init(port, "python", [], 2).stderr
    assert [path.name for path in port.iterdir()] == ["pyproject.toml"]
    assert (port / "pyproject.toml").read_text() == "mine"
    (port / "pyproject.toml").rename(port / "port")
    (port / "adapter.py").symlink_to("nowhere")
    assert "taken/adapter.py, taken/port" in init(port, "python", [], 2).stderr
    assert len(list(port.iterdir())) == 2

    port = work / "twice"
    assert 'did you mean "grid"' in init(port, "python", ["grdi"], 2).stderr and not port.exists()
    printed = init(port, "python", ["grid", "grid"]).stdout
    before = contents(port)
    assert "twice/port/grid.py" in init(port, "python", ["path", "grid"], 2).stderr and contents(port) == before
    assert "unsupported (grid)" in run(work, ["sh", "-c", printed.splitlines()[-1]], 1).stdout
    assert not any(re.search(rb"@\w+@", text) for text in before.values())


def main() -> None:
    languages = [language for language in LANGUAGES if language.name in sys.argv[2:] or len(sys.argv) == 2]
    with tempfile.TemporaryDirectory(prefix="tycho init ") as folder, ThreadPoolExecutor(len(languages)) as pool:
        work = Path(folder)
        check_refusals(work)
        # The reference says what the chunk maker and the walkable tiles must be.
        for name in ("cases.json", "picture.png"):
            (work / name).write_bytes((HERE / "probes" / name).read_bytes())
        run(work, [TYCHO, "record", "cases.json"])
        requests = run(work, [TYCHO, "check", "--print-request"]).stdout
        for done in [pool.submit(check_language, work, language, requests) for language in languages]:
            done.result()


if __name__ == "__main__":
    main()
