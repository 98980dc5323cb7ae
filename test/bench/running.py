"""How fast whole programs run, and in how much memory."""
import time
from pathlib import Path

from bench.race import Bench, Cost, Failure, Result, output_of, print_mean

HERE = Path(__file__).parent
HELLO = 'package main\nimport "fmt"\nfunc main() { fmt.Println(%d) }\n'
LIVE_MEGABYTES = [100, 1000]


def print_heading() -> None:
    print(f"{'':22} glassgo s    gc s   speed  glassgo MB   gc MB")


def print_row(name: str, result: Result) -> None:
    ours, gc = result
    print(f"{name:22}{ours.seconds:10.3f}{gc.seconds:8.3f}{result.speed:7.2f}x"
          f"{ours.megabytes:12.1f}{gc.megabytes:8.1f}", flush=True)


def sources_in(bench: Bench, folder: str) -> list[Path]:
    return [source for source in sorted((HERE / folder).glob("*.go"))
            if bench.wants(source.stem)]


def time_folder(bench: Bench, folder: str) -> dict[str, float]:
    """Returns the speed of each program, which must print its .out file."""
    print_heading()
    speeds = {}
    for source in sources_in(bench, folder):
        wanted = source.with_suffix(".out").read_bytes()
        try:
            result = bench.race(
                bench.build(source),
                lambda program: bench.measure([program], wanted))
        except Failure as failure:
            bench.fail(source.stem, failure)
            continue
        print_row(source.stem, result)
        speeds[source.stem] = result.speed
    print_mean("geometric mean", list(speeds.values()), 40)
    return speeds


def time_gofmt(bench: Bench) -> None:
    """Test data is left out, since gofmt fails on what does not parse."""
    files = sorted(str(path.relative_to(bench.goroot))
                   for path in (bench.goroot / "src").rglob("*.go")
                   if "testdata" not in path.parts and path.is_file())
    (bench.scratch / "src").symlink_to(bench.goroot / "src")
    programs = bench.build("cmd/gofmt")
    wanted = output_of([programs[-1], "-l", *files], bench.scratch)
    print_heading()
    print_row("gofmt", bench.race(
        programs,
        lambda program: bench.measure([program, "-l", *files], wanted)))


def time_hello(bench: Bench) -> None:
    source = bench.scratch / "hello.go"
    source.write_text(HELLO % 1)
    programs = bench.build(source)

    def trial(program: Path) -> Cost:
        start = time.perf_counter()
        output_of([program], bench.scratch)
        return Cost(time.perf_counter() - start)

    ours, gc = bench.race(programs, trial, 100 * bench.runs)
    sizes = [program.stat().st_size // 1024 for program in programs]
    print(f"{'hello world':22}   glassgo      gc")
    print(f"{'start to exit, ms':22}"
          f"{1e3 * ours.seconds:10.3f}{1e3 * gc.seconds:8.3f}")
    print(f"{'size, KB':22}{sizes[0]:10}{min(sizes[1:]):8}")


def time_pauses(bench: Bench) -> None:
    programs = bench.build(HERE / "pauses.go")
    print(f"{'longest pause, ms':22}   glassgo      gc")
    for live in LIVE_MEGABYTES:
        ours, gc = bench.race(programs, lambda program: Cost(
            float(output_of([program, str(live)], bench.scratch))))
        print(f"{f'{live} MB live':22}"
              f"{1e3 * ours.seconds:10.2f}{1e3 * gc.seconds:8.2f}", flush=True)
