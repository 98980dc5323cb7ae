"""The standard library's own tests, counted by function against gc's.

Both compilers are given the same `test -short -v` command. What it prints is
kept, so gc runs once, and a run can be taken up again where it failed.
"""
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from conformance.suites import LISTS, entries
from tools import ROOT

RECORDS = ROOT / "build/conformance"
# With no go command to find, a test that needs one cannot pass by using gc.
PLAIN_PATH = "/usr/bin:/bin"


def left_out_of(package: str) -> list[str]:
    rows = (line.split() for line in entries(LISTS / "library-left-out.txt"))
    return [row[1] for row in rows if row[0] == package]


def any_of(names: list[str]) -> str:
    return "^(" + "|".join(names) + ")$"


def verdicts_in(output: str) -> dict[str, str]:
    """Of tests, examples and fuzz targets. A subtest's name has a slash."""
    return {name: verdict for verdict, name in
            re.findall(r"--- (PASS|FAIL|SKIP): (\w+) \(", output)}


@dataclass
class Tester:
    """Tests one package with one compiler."""
    compiler: str
    command: list[str | Path]
    package: str
    timeout: float

    @property
    def record(self) -> Path:
        return RECORDS / self.compiler / f"{self.package}.txt"

    def recorded(self) -> str:
        return self.record.read_text() if self.record.exists() else ""

    def output_of(self, *flags: str) -> str:
        return subprocess.run(
            [*self.command, "-short", "-v", f"-timeout={self.timeout}s",
             *flags, self.package],
            env={**os.environ, "PATH": PLAIN_PATH, "CGO_ENABLED": "0"},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, errors="replace").stdout

    def retry(self, names: list[str], output: str) -> str:
        """A crash ends the program, and must not count against the tests that
        it cut off. Those run again, in ever smaller groups."""
        missing = sorted(set(names) - verdicts_in(output).keys())
        if len(names) == 1 or "=== RUN" not in output:
            return output
        for half in filter(None, (missing[::2], missing[1::2])):
            output += self.retry(half, self.output_of("-run", any_of(half)))
        return output

    def run(self, wanted: list[str]) -> None:
        skipped = any_of(left_out_of(self.package))
        output = self.retry(wanted, self.output_of("-skip", skipped))
        self.record.parent.mkdir(parents=True, exist_ok=True)
        self.record.write_text(output)

    def passed(self) -> list[str]:
        left_out = left_out_of(self.package)
        return [name for name, verdict in verdicts_in(self.recorded()).items()
                if verdict == "PASS" and name not in left_out]

    def faults(self, wanted: list[str]) -> dict[str, str]:
        """Why each test did not pass, and under "" why the program failed, if
        none of them is to blame."""
        output = self.recorded()
        verdicts = verdicts_in(output)
        faults = {name: f"{verdicts.get(name, 'no verdict')} in {self.record}"
                  for name in wanted if verdicts.get(name) != "PASS"}
        if not faults and re.search(r"(?m)^FAIL\t", output):
            excused = [name for name in verdicts if name not in wanted]
            if all(verdicts[name] != "FAIL" for name in excused):
                return {"": f"a crash in {self.record}"}
        return faults


def passed_under_gc(go: Path, package: str, timeout: float) -> list[str]:
    gc = Tester("gc", [go, "test", "-vet=off", "-count=1",
                       f"-exec=env PATH={PLAIN_PATH}"], package, timeout)
    if not gc.passed():
        gc.run([])
    return gc.passed()
