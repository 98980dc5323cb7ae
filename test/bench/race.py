"""Build a program with each compiler, and time the builds in turn.

Taking turns lets a busy moment slow them alike. Each figure is a median, and
gc's is that of the faster of GOAMD64=v1 and v3.
"""
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


class Result(NamedTuple):
    ours: Cost
    gc: Cost

    @property
    def speed(self) -> float:
        return self.gc.seconds / self.ours.seconds


class Failure(Exception):
    pass


@dataclass
class Bench:
    glassgo: Path
    go: Path
    goroot: Path
    runs: int
    patterns: list[re.Pattern[str]]
    scratch: Path
    failed: bool = False

    def wants(self, name: str) -> bool:
        return any(pattern.search(name) for pattern in self.patterns)

    def fail(self, name: str, failure: Failure) -> None:
        print(f"{name}: {failure}", flush=True)
        self.failed = True

    def build(self, target: str | Path,
              verb: Sequence[str] = ("build",)) -> list[Path]:
        """Returns glassgo's executable, and then gc's two."""
        programs = []
        builds: list[tuple[str, Path, dict[str, str]]] = [
            ("glassgo", self.glassgo, {}),
            ("gc-v1", self.go, {"GOAMD64": "v1"}),
            ("gc-v3", self.go, {"GOAMD64": "v3"})]
        for name, compiler, settings in builds:
            programs.append(self.scratch / name)
            if subprocess.call([compiler, *verb, "-o", programs[-1], target],
                               env=os.environ | settings, cwd=self.scratch):
                raise Failure(f"{name} cannot build it")
        return programs

    def measure(self, command: Command, wanted: bytes) -> Cost:
        # A child of ours would count our memory as its own; GNU time is tiny.
        peak = self.scratch / "peak"
        start = time.perf_counter()
        printed = output_of(["time", "-f", "%M", "-o", peak, *command],
                            self.scratch)
        seconds = time.perf_counter() - start
        if printed != wanted:
            raise Failure(f"wrong output from {Path(command[0]).name}")
        return Cost(seconds, int(peak.read_text()) / 1024)

    def race(self, entrants: Sequence[Path], trial: Callable[[Path], Cost],
             rounds_wanted: int | None = None) -> Result:
        """The first entrant is ours."""
        rounds = [[trial(entrant) for entrant in entrants]
                  for _ in range(rounds_wanted or self.runs)]
        ours, *gc = [Cost(statistics.median(cost.seconds for cost in costs),
                          statistics.median(cost.megabytes for cost in costs))
                     for costs in zip(*rounds)]
        return Result(ours, min(gc))


def output_of(command: Command, folder: Path) -> bytes:
    result = subprocess.run(command, capture_output=True, cwd=folder)
    if result.returncode != 0:
        raise Failure(f"exit status {result.returncode} from "
                      f"{' '.join(map(str, command))}\n"
                      f"{result.stderr.decode(errors='replace')}")
    return result.stdout


def print_mean(name: str, speeds: Sequence[float], width: int) -> None:
    if speeds:
        title = f"{name} of {len(speeds)}"
        print(f"{title:{width}}{statistics.geometric_mean(speeds):7.2f}x"
              f"   lowest {min(speeds):.2f}x", flush=True)
