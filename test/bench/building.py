"""How long it takes from an edit to its result, with the library compiled."""
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.race import Bench, Cost, Result, output_of
from bench.running import HELLO, print_row, sources_in

# Our arguments, and gc's for the same job.
JOBS = {
    "build -O0": (["build", "-O0"], ["build"]),
    "build": (["build"], ["build"]),
    "asm": (["asm"], ["build", "-gcflags=-S"]),
}


def race_compilers(bench: Bench, trial: Callable[[Path], Cost],
                   rounds: int) -> Result:
    compilers = [bench.glassgo, bench.go]
    for compiler in compilers:
        trial(compiler)  # Compiles the library, if need be.
    return bench.race(compilers, trial, rounds)


def time_job(bench: Bench, source: Path, ours: Sequence[str],
             gc: Sequence[str]) -> Result:
    def trial(compiler: Path) -> Cost:
        # An edit that changes the executable, so that gc must link it again.
        edit = f"\nfunc init() {{ println({time.time_ns()}) }}\n"
        (bench.scratch / "edited.go").write_text(source.read_text() + edit)
        start = time.perf_counter()
        output_of([compiler, *(ours if compiler == bench.glassgo else gc),
                   "edited.go"], bench.scratch)
        return Cost(time.perf_counter() - start)

    return race_compilers(bench, trial, bench.runs)


def time_edit_and_run(bench: Bench) -> Result:
    """`run` of a hello world that no cache has seen."""
    def trial(compiler: Path) -> Cost:
        number = time.time_ns()
        (bench.scratch / "hello.go").write_text(HELLO % number)
        return bench.measure([compiler, "run", "hello.go"], b"%d\n" % number)

    return race_compilers(bench, trial, 3 * bench.runs)


def print_edit_and_run(bench: Bench) -> None:
    if bench.wants("edit_and_run"):
        print_row("edit_and_run", time_edit_and_run(bench))


def print_medians(job: str, results: Sequence[Result]) -> None:
    ours = statistics.median(result.ours.seconds for result in results)
    gc = statistics.median(result.gc.seconds for result in results)
    share = statistics.median(1 / result.speed for result in results)
    print(f"{job:22}{1e3 * ours:10.0f}{1e3 * gc:8.0f}{share:8.2f}", flush=True)


def time_builds(bench: Bench) -> None:
    print(f"{'':22}glassgo ms   gc ms   share")
    if sources := sources_in(bench, "programs"):
        for job, (ours, gc) in JOBS.items():
            print_medians(job, [time_job(bench, source, ours, gc)
                                for source in sources])
    print_medians("run of hello world", [time_edit_and_run(bench)])
