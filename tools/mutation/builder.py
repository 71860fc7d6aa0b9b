"""Builds a `tycho` with one source file changed. It touches neither the checkout nor the build tree."""

import hashlib
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from mutation.mutants import ROOT, Mutant

BUILD = ROOT / "build"
PROGRAM = BUILD / "bin" / "tycho"


def ninja_tool(*arguments: str) -> list[str]:
    done = subprocess.run(["ninja", "-t", *arguments], cwd=BUILD, check=True, capture_output=True, text=True)
    return done.stdout.splitlines()


def without(words: list[str], *flags: str) -> list[str]:
    """The command less those flags and their values."""
    return [word for i, word in enumerate(words) if word not in flags and words[i - 1] not in flags]


def real(path: str) -> Path:
    return Path(os.path.realpath(BUILD / path))


class Builder:
    """Repeats the build's own commands. A mutant's objects come first in the link, and so hide the originals."""

    def __init__(self) -> None:
        self.compiles: dict[Path, list[str]] = {}
        self.inputs: dict[Path, set[Path]] = {}
        self.originals: dict[Path, bytes] = {}
        commands = [shlex.split(line) for line in ninja_tool("commands", "tycho")]
        self.link = without(commands[-1][2:commands[-1].index("&&", 2)], "-o")
        for words in commands:
            if "-c" not in words or "-MT" not in words:
                continue
            source = real(words[words.index("-c") + 1])
            if source.suffix != ".cpp" or any(part in source.parents for part in (ROOT / "tools", BUILD / "tools")):
                continue
            command = [word for word in without(words, "-c", "-o", "-MT", "-MF") if word != "-MD"]
            self.compiles[source] = command[1:] if Path(command[0]).name == "ccache" else command
            listed = (line.strip() for line in ninja_tool("deps", words[words.index("-o") + 1])[1:])
            self.inputs[source] = {real(path) for path in listed if path and not path.startswith("/usr/")}

    def carrier_of(self, mutant: Mutant) -> tuple[Path, str]:
        """The file that the compiler reads, and its changed text. A shader is inside a generated file."""
        path = ROOT / mutant.file
        if path.suffix in (".cpp", ".hpp"):
            return path, mutant.source()
        shader = path.read_text(encoding="utf-8")
        for generated in sorted({file for files in self.inputs.values() for file in files if BUILD in file.parents}):
            if generated.suffix != ".gch" and shader in (text := generated.read_text(encoding="utf-8")):
                return generated, text.replace(shader, mutant.source())
        raise SystemExit(f"mutate: nothing in the build holds {mutant.file}")

    def compile(self, source: Path, changed: Path, text: str, folder: Path) -> bytes | None:
        """Compiles from a copy of the changed file's folder, which comes first in the search for headers."""
        overlay = folder / "overlay"
        shutil.rmtree(overlay, ignore_errors=True)
        if BUILD in changed.parents:
            original, copy = changed.parent, overlay / changed.parent.name
        else:
            module = changed.relative_to(ROOT).parts[1]
            original, copy = ROOT / "reference" / module, overlay / "tycho" / module
        shutil.copytree(original, copy, ignore=shutil.ignore_patterns("CMakeFiles", "*.a"))
        (copy / changed.relative_to(original)).write_text(text, encoding="utf-8")
        read = copy / source.relative_to(original) if original in source.parents else source
        compiler, *flags = self.compiles[source]
        command = [compiler, f"-I{overlay}", f"-I{copy}", *flags, "-O1", "-w", f"-ffile-prefix-map={folder}=",
                   "-c", str(read), "-o", str(folder / "last.o")]
        failed = subprocess.run(command, cwd=BUILD, capture_output=True, check=False).returncode
        return None if failed else (folder / "last.o").read_bytes()

    def digest_of(self, mutant: Mutant) -> str:
        """Of all that its objects are made from."""
        changed, text = self.carrier_of(mutant)
        digest = hashlib.sha256(text.encode())
        for source in sorted(source for source, inputs in self.inputs.items() if changed in inputs):
            digest.update(shlex.join(self.compiles[source]).encode())
            for file in sorted(self.inputs[source]):
                digest.update(b"" if file.suffix == ".gch" else file.read_bytes())
        return digest.hexdigest()[:16]

    def objects_of(self, mutant: Mutant, folder: Path) -> list[Path] | str:
        """Those that differ, or else "invalid" (it does not compile) or "identical" (it compiles to the same code)."""
        changed, text = self.carrier_of(mutant)
        objects: list[Path] = []
        for source in (source for source, inputs in self.inputs.items() if changed in inputs):
            code = self.compile(source, changed, text, folder)
            if code is None:
                return "invalid"
            if source not in self.originals:
                original = self.compile(source, changed, changed.read_text(encoding="utf-8"), folder)
                if original is None:
                    raise SystemExit(f"mutate: {source} does not compile even unchanged")
                self.originals[source] = original
            if code != self.originals[source]:
                objects.append(folder / f"{len(objects)}.o")
                objects[-1].write_bytes(code)
        return objects or "identical"

    def link_with(self, objects: list[Path], folder: Path) -> Path | str:
        command = [self.link[0], *map(str, objects), *self.link[1:], "-fuse-ld=lld", "-Wl,--allow-multiple-definition",
                   "-o", str(folder / "tycho")]
        failed = subprocess.run(command, cwd=BUILD, capture_output=True, check=False).returncode
        return "invalid" if failed else folder / "tycho"

    def build(self, mutant: Mutant, folder: Path) -> Path | str:
        """The program, or else why there is none."""
        objects = self.objects_of(mutant, folder)
        return objects if isinstance(objects, str) else self.link_with(objects, folder)
