"""Mechanical changes to the reference's source, one line each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE_SUFFIXES = {".cpp", ".hpp", ".glsl", ".vert", ".frag"}

# clang-format spaces binary operators, and never a template's brackets or a reference's `&&`.
BINARY = {
    "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"], "==": ["!="], "!=": ["=="],
    "&&": ["||"], "||": ["&&"], "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"], "+=": ["-="], "-=": ["+="],
}
WORDS = {"true": "false", "false": "true", "min": "max", "max": "min", "floor": "ceil", "ceil": "floor"}
OPERATOR = re.compile(r"(?<=\S )(<=|>=|==|!=|&&|\|\||\+=|-=|[<>+*/-])(?= |$)")
WORD = re.compile(r"\b(true|false)\b|\b(min|max|floor|ceil)(?=\([^)])")
NUMBER = re.compile(r"(?<![\w.'])\d[\d']*(\.\d*)?(e-?\d+)?(?=[uUfF]?(?![\w.']))")
SIGN = re.compile(r"(?:(?<=[(\[{])|(?<=[,=?:*<>] )|(?<=return ))[-!](?=[\w(])")
STATEMENT = re.compile(
    r"\s+(?:if \(.*\) .*|for \(.*\) .*|continue|break|(?:\+\+|--)[\w.]+|"
    r"[\w.:>*\[\]-]+(?:\[.*\][\w.]*)? [-+*/|&^]?= .*|[\w.:>\[\]-]+\(.*\));\s*")
# Comments, text, directives, and what is thrown: the protocol leaves a refusal's wording free.
NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|(?<!\w)\'(?:\\.|[^\'\\])\'|^#[^\n]*|'
    r'(?<=\bthrow )(?:"(?:\\.|[^"\\])*"|[^;"])*|(?<=\bstatic_assert)[^;]*', re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    file: str  # From the root.
    start: int  # Of `before` in the file's text.
    before: str
    after: str

    def source(self) -> str:
        text = (ROOT / self.file).read_text(encoding="utf-8")
        return text[:self.start] + self.after + text[self.start + len(self.before):]

    def place(self) -> str:
        line = (ROOT / self.file).read_text(encoding="utf-8").count("\n", 0, self.start) + 1
        return f"{self.file}:{line}"

    def entry(self) -> dict[str, str]:
        """Names the mutant by its text, so that the name outlives edits elsewhere in the file."""
        return {"file": self.file, "from": self.before.strip(), "to": self.after.strip()}


def nudged(number: str) -> list[str]:
    digits = number.replace("'", "")
    if digits.isdigit():
        return [str(value) for value in (int(digits) + 1, int(digits) - 1) if value >= 0]
    return [repr(float(digits) * 1.125 or 1.0)]


def changes_in(code: str) -> Iterator[tuple[int, int, str]]:
    """Each change to a line, as the span to replace and its replacement."""
    for found in OPERATOR.finditer(code):
        yield from ((*found.span(), other) for other in BINARY[found[0]])
    for found in WORD.finditer(code):
        yield (*found.span(), WORDS[found[0]])
    for found in NUMBER.finditer(code):
        yield from ((*found.span(), other) for other in nudged(found[0]))
    for found in SIGN.finditer(code):
        yield (*found.span(), "")
    if STATEMENT.fullmatch(code):
        yield 0, len(code.rstrip()), ";"


def mutants_in(file: str, text: str) -> list[Mutant]:
    code = NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)
    mutants = []
    start = 0
    for line, bare in zip(text.split("\n"), code.split("\n")):
        for left, right, replacement in changes_in(bare):
            mutants.append(Mutant(file, start, line, line[:left] + replacement + line[right:]))
        start += len(line) + 1
    return mutants


def sources_of(module: str, backend: str) -> list[Path]:
    """A back end's own folder counts only when that back end is the one that runs."""
    folder = ROOT / "reference" / module
    return [path for path in sorted(folder.rglob("*"))
            if path.suffix in SOURCE_SUFFIXES and not path.stem.endswith("_test")
            and ("gl" in path.relative_to(folder).parts) == (backend == "gl")]


def mutants_of(module: str, backend: str) -> list[Mutant]:
    return [mutant for path in sources_of(module, backend)
            for mutant in mutants_in(str(path.relative_to(ROOT)), path.read_text(encoding="utf-8"))]
