"""Time the programs in test/bench/programs under glassgo and under gc.

The builds of a program take turns, so that a busy moment slows them alike.
Each figure is a median, and gc's is that of the faster of GOAMD64=v1 and v3.
"""
import argparse
import itertools
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tools import GLASSGO, goroot_of

PROGRAMS = Path(__file__).parent / "programs"
HELLO = 'package main\nimport "fmt"\nfunc main() { fmt.Println(%d) }\n'


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Failure(Exception):
    pass


def measure(command: Sequence[str | Path], wanted: bytes,
            scratch: Path) -> Cost:
    # A child of ours would count our memory as its own; GNU time is tiny.
    peak = scratch / "peak"
    start = time.perf_counter()
    result = subprocess.run(["time", "-f", "%M", "-o", peak, *command],
                            stdout=subprocess.PIPE, cwd=scratch)
    seconds = time.perf_counter() - start
    if result.returncode != 0 or result.stdout != wanted:
        raise Failure(f"wrong result from {Path(command[0]).name}, "
                      f"exit status {result.returncode}")
    return Cost(seconds, int(peak.read_text()) / 1024)


def race(runs: int, trials: list[Callable[[], Cost]]) -> list[Cost]:
    rounds = [[trial() for trial in trials] for _ in range(runs)]
    return [Cost(statistics.median(cost.seconds for cost in costs),
                 statistics.median(cost.megabytes for cost in costs))
            for costs in zip(*rounds)]


class Bench:
    def __init__(self, glassgo: Path, go: str, runs: int, scratch: Path):
        self.glassgo, self.go = glassgo, go
        self.runs, self.scratch = runs, scratch

    def build(self, compiler: str | Path, source: Path, name: str,
              **settings: str) -> Callable[[], Cost]:
        program = self.scratch / name
        if subprocess.call([compiler, "build", "-o", program, source],
                           env=os.environ | settings) != 0:
            raise Failure(f"{name} cannot build it")
        wanted = source.with_suffix(".out").read_bytes()
        return lambda: measure([program], wanted, self.scratch)

    def program(self, source: Path) -> list[Cost]:
        return race(self.runs, [
            self.build(self.glassgo, source, "glassgo"),
            self.build(self.go, source, "gc-v1", GOAMD64="v1"),
            self.build(self.go, source, "gc-v3", GOAMD64="v3")])

    def edit_and_run(self) -> list[Cost]:
        """`run` of a hello world that no cache has seen."""
        numbers = itertools.count(time.time_ns())

        def trial(compiler: str | Path) -> Cost:
            number = next(numbers)
            (self.scratch / "hello.go").write_text(HELLO % number)
            return measure([compiler, "run", "hello.go"], b"%d\n" % number,
                           self.scratch)

        trials = [lambda: trial(self.glassgo), lambda: trial(self.go)]
        race(1, trials)  # Compiles the library, if need be.
        return race(3 * self.runs, trials)


def print_row(name: str, costs: list[Cost]) -> float:
    ours, gc = costs[0], min(costs[1:])
    speed = gc.seconds / ours.seconds
    print(f"{name:22}{ours.seconds:10.3f}{gc.seconds:8.3f}{speed:7.2f}x"
          f"{ours.megabytes:12.1f}{gc.megabytes:8.1f}", flush=True)
    return speed


def main() -> int:
    parser = argparse.ArgumentParser("dev bench", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="REGEXP", default=[""],
                        help="time only the programs whose names match")
    parser.add_argument("-n", "--runs", type=int, default=5)
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    options = parser.parse_args()
    glassgo = options.glassgo.resolve()
    go = shutil.which(goroot_of(glassgo) / "bin/go") or shutil.which("go")
    if not go:
        sys.exit("The benchmarks need the go command, to compare with gc. "
                 "Get Go 1.26 from https://go.dev/dl/ and put it on PATH.")

    def chosen(name: str) -> bool:
        return any(re.search(pattern, name) for pattern in options.patterns)

    print(subprocess.check_output([go, "version"], text=True), end="")
    print(f"{'':22} glassgo s    gc s   speed  glassgo MB   gc MB")
    speeds, failed = [], False
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(glassgo, str(go), options.runs, Path(scratch))
        for source in sorted(PROGRAMS.glob("*.go")):
            try:
                if chosen(source.stem):
                    speeds.append(print_row(source.stem,
                                            bench.program(source)))
            except Failure as failure:
                print(f"{source.stem:22}{failure}")
                failed = True
        if speeds:
            print(f"{f'geometric mean of {len(speeds)}':40}"
                  f"{statistics.geometric_mean(speeds):7.2f}x")
        if chosen("edit_and_run"):
            print_row("edit_and_run", bench.edit_and_run())
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
