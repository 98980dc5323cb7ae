"""The standard library's own benchmarks.

The rule that picks them looks at no timing: every Benchmark function of these
packages counts once. One with sub-benchmarks is represented by the middle one,
in the order that they run.
"""
import re
from pathlib import Path

from bench.race import Bench, Cost, Failure, output_of, print_mean

PACKAGES = ["bytes", "compress/flate", "container/heap", "crypto/sha256",
            "encoding/json", "fmt", "math", "math/big", "reflect", "regexp",
            "slices", "sort", "strconv", "strings", "sync"]
BENCHTIME = "20ms"
LONG_NANOSECONDS = 5e8  # One iteration of this length is steady enough.
# An optimiser can delete a benchmark's whole loop. Counting that as one cycle
# an iteration keeps it from swamping the mean.
CYCLE_NANOSECONDS = 0.25
WIDTH = 56

# A name ends in GOMAXPROCS unless that is 1. A benchmark may report other
# figures before ns/op, or none.
REPORT = re.compile(r"^(Benchmark\S*?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op", re.M)


def run_benchmarks(program: Path, folder: Path, pattern: str,
                   benchtime: str) -> list[tuple[str, str]]:
    """Returns the name and the nanoseconds of each."""
    return REPORT.findall(output_of(
        [program, "-test.run=^$", f"-test.bench={pattern}",
         f"-test.benchtime={benchtime}"], folder).decode())


def exactly(name: str) -> str:
    return "/".join(f"^{re.escape(part)}$" for part in name.split("/"))


def time_package(bench: Bench, package: str) -> list[float]:
    folder = bench.goroot / "src" / package
    programs = bench.build(package, ["test", "-c"])
    listed = output_of([programs[-1], "-test.list=^Benchmark"], folder)
    speeds = []
    for function in listed.decode().split():
        found = run_benchmarks(programs[-1], folder, exactly(function), "1x")
        if not found:
            continue  # It skips itself.
        name, nanoseconds = found[len(found) // 2]
        rounds = 1 if float(nanoseconds) > LONG_NANOSECONDS else bench.runs

        def trial(program: Path) -> Cost:
            found = run_benchmarks(program, folder, exactly(name), BENCHTIME)
            if not found:
                raise Failure(f"{program.name} does not report {name}")
            return Cost(max(float(found[0][1]), CYCLE_NANOSECONDS) / 1e9)

        title = f"{package}.{name.removeprefix('Benchmark')}"
        try:
            result = bench.race(programs, trial, rounds)
        except Failure as failure:
            bench.fail(title, failure)
            continue
        print(f"{title:{WIDTH}.{WIDTH}}{1e9 * result.ours.seconds:14.2f}"
              f"{1e9 * result.gc.seconds:14.2f}{result.speed:7.2f}x",
              flush=True)
        speeds.append(result.speed)
    return speeds


def time_library(bench: Bench) -> None:
    print(f"{'':{WIDTH}}    glassgo ns         gc ns   speed")
    speeds = {package: time_package(bench, package)
              for package in PACKAGES if bench.wants(package)}
    for package in speeds:
        print_mean(f"{package}: geometric mean", speeds[package], WIDTH + 28)
    print_mean("geometric mean", sum(speeds.values(), []), WIDTH + 28)
