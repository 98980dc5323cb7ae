"""Measure glassgo beside gc. docs/performance.md describes each suite."""
import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.building import print_edit_and_run, time_builds
from bench.chart import draw_chart
from bench.library import time_library
from bench.race import Bench, Failure
from bench.running import time_folder, time_gofmt, time_hello, time_pauses
from tools import GLASSGO, goroot_of


def time_programs(bench: Bench, chart: Path | None) -> None:
    speeds = time_folder(bench, "programs")
    print_edit_and_run(bench)
    if chart and speeds:
        chart.write_text(draw_chart(speeds))


def regexp(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"{text}: {error}")


def main() -> int:
    suites: dict[str, Callable[[Bench], object]] = {
        "programs": lambda bench: time_programs(bench, options.chart),
        "extras": lambda bench: time_folder(bench, "extras"),
        "library": time_library,
        "gofmt": time_gofmt,
        "builds": time_builds,
        "hello": time_hello,
        "pauses": time_pauses,
    }
    parser = argparse.ArgumentParser("dev bench", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="REGEXP", type=regexp,
                        default=[regexp("")],
                        help="time only the programs or packages that match")
    parser.add_argument("--suite", action="append", choices=[*suites, "all"],
                        help="may be repeated; the default is programs")
    parser.add_argument("-n", "--runs", type=int, default=5)
    parser.add_argument("--chart", type=Path, metavar="FILE",
                        help="draw the speeds of the programs as an SVG")
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    options = parser.parse_args()
    chosen = options.suite or ["programs"]
    if "all" in chosen:
        chosen = list(suites)
    if options.runs < 1:
        parser.error("-n must be at least 1")
    if options.chart and "programs" not in chosen:
        parser.error("--chart needs the suite programs")

    glassgo = options.glassgo.resolve()
    goroot = goroot_of(glassgo)
    go = shutil.which(goroot / "bin/go") or shutil.which("go")
    if not go:
        sys.exit("The benchmarks need the go command, to compare with gc. "
                 "Get Go 1.26 from https://go.dev/dl/ and put it on PATH.")
    print(subprocess.check_output([go, "version"], text=True), end="")

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(glassgo, Path(go), goroot, options.runs,
                      options.patterns, Path(scratch))
        for name in dict.fromkeys(chosen):
            print(f"\n{name}")
            try:
                suites[name](bench)
            except Failure as failure:
                bench.fail(name, failure)
    return 1 if bench.failed else 0


if __name__ == "__main__":
    sys.exit(main())
