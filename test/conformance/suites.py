"""The kinds of test in the Go tree, and what it takes to pass each.

A test is a method that returns if it passes and raises Failure if not.
"""
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tools import markers

LISTS = Path(__file__).parent / "lists"
EXPECTED = Path(__file__).parent / "expected-failures.txt"
FOLDERS = {"types": "src/internal/types/testdata"}


class Failure(Exception):
    pass


class WordingDiffers(Failure):
    """The right lines have errors, but not in gc's words."""


def make_package(folder: Path) -> Path:
    """Go runs its tests in a mode that allows functions without bodies. To
    glassgo, an assembly file says the same."""
    folder.mkdir(exist_ok=True)
    (folder / "empty.s").touch()
    return folder


@dataclass
class Test:
    glassgo: Path
    source: Path
    scratch: Path
    timeout: float

    def execute(self, *command: str | Path) -> tuple[int, str]:
        """Its status and output. Tests expect to be run where they lie."""
        try:
            result = subprocess.run(
                command, cwd=self.source.parent, timeout=self.timeout,
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT)
        except subprocess.TimeoutExpired:
            raise Failure(f"{Path(command[0]).name} timed out") from None
        return result.returncode, result.stdout.decode(errors="replace")

    def succeed(self, *command: str | Path) -> str:
        status, output = self.execute(*command)
        if status != 0:
            raise Failure(f"{Path(command[0]).name} exited with {status}: "
                          + output)
        return output

    def build(self, *build_args: str | Path) -> Path:
        program = self.scratch / "program"
        self.succeed(self.glassgo, "build", "-o", program, *build_args)
        return program

    def output_of(self, *build_args: str | Path) -> str:
        return self.succeed(self.build(*build_args))

    def check_output(self, *build_args: str | Path) -> None:
        self.expect(self.output_of(*build_args))

    def expect(self, output: str) -> None:
        recorded = self.source.with_suffix(".out")
        wanted = recorded.read_bytes() if recorded.exists() else b""
        if output != wanted.decode(errors="replace"):
            raise Failure("output differs: " + output)

    def errors_of(self, target: Path, *command: str) -> markers.ByLine:
        status, output = self.execute(self.glassgo, *command, "-e", target)
        if status not in (0, 1):
            raise Failure(f"glassgo exited with {status}: {output}")
        return markers.reported_errors(output) if status else {}

    def check_errors(self, targets: list[Path], files: list[Path]) -> None:
        marked = markers.marked_errors(files)
        reported: markers.ByLine = {}
        for target in targets:
            reported |= self.errors_of(target, "asm", "-O0")
        if faults := markers.line_faults(marked, reported):
            raise Failure("\n".join(faults))
        if faults := markers.wording_faults(marked, reported):
            raise WordingDiffers("\n".join(faults))

    def as_module(self) -> list[Path]:
        """Lays out NAME.dir, whose packages share a folder, as a module.

        Each package is named after its first file, and comes after those
        that it imports.
        """
        (self.scratch / "go.mod").write_text("module test\ngo 1.26\n")
        folders: dict[bytes, Path] = {}
        for file in sorted(self.source.with_suffix(".dir").glob("*.go")):
            text = file.read_bytes()
            name = re.findall(rb"(?m)^package (\w+)", text)[0]
            folder = folders.setdefault(name, self.scratch / file.stem)
            make_package(folder)
            # Else only `glassgo test` would read it.
            plain = file.name.replace("_test.go", "-test.go")
            (folder / plain).write_bytes(
                re.sub(rb'"\./(?=[\w.]+")', b'"test/', text))
        return list(folders.values())

    def run(self) -> None:
        self.check_output("-O2", self.source)

    def run_unoptimized(self) -> None:
        self.check_output("-O0", self.source)

    def run_directory(self) -> None:
        self.check_output(self.as_module()[-1])

    def run_output(self) -> None:
        others = re.findall(r"// runoutput \./(\S+)", self.source.read_text())
        generated = self.scratch / "generated.go"
        generated.write_text(self.output_of(self.source, *others))
        self.check_output(generated)

    def compile(self) -> None:
        folder = make_package(self.scratch / "p")
        shutil.copy(self.source, folder / "p.go")
        self.succeed(self.glassgo, "asm", folder)

    def compile_directory(self) -> None:
        for folder in self.as_module():
            self.succeed(self.glassgo, "asm", folder)

    def errorcheck(self) -> None:
        self.check_errors([self.source], [self.source])

    def errorcheck_directory(self) -> None:
        self.check_errors(self.as_module(), list(self.scratch.glob("*/*.go")))

    def typecheck(self) -> None:
        """The tests of go/types mark errors their own way; we match lines.
        Like their own runner, we check what the parser makes of bad syntax."""
        marked = {line: [text.strip()]
                  for line, text in markers.numbered_lines([self.source])
                  if re.match(r"(?!\s*//).*/[/*] ?ERRORx? ", text)}
        reported = self.errors_of(self.source, "check", "--keep-going")
        if faults := markers.line_faults(marked, reported):
            raise Failure("\n".join(faults))


SUITES: dict[str, Callable[[Test], None]] = {
    "run": Test.run,
    "run-O0": Test.run_unoptimized,
    "run-precise": Test.run,
    "rundir": Test.run_directory,
    "runoutput": Test.run_output,
    "compile": Test.compile,
    "compiledir": Test.compile_directory,
    "errorcheck": Test.errorcheck,
    "errorcheckdir": Test.errorcheck_directory,
    "types": Test.typecheck,
}


def entries(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines()
            if line and not line.startswith("#")]


def expected_failures() -> set[tuple[str, str]]:
    """Pairs of a suite and a test."""
    return {(suite, name) for suite, name, _ in
            (line.split(None, 2) for line in entries(EXPECTED))}


def sources_of(suite: str, goroot: Path) -> dict[str, Path]:
    folder = goroot / FOLDERS.get(suite, "test")
    names = entries(LISTS / f"{suite.removesuffix('-O0')}.txt")
    return {name: folder / name for name in names}
