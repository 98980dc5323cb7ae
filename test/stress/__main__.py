"""Soak a net/http server. Then run Go's `run` tests and the concurrent
benchmarks side by side, with the collector under stress and GOMAXPROCS at 1, 2
and 16. A crash, a hang or a wrong result fails the run."""
import argparse
import itertools
import random
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance.suites import Failure, Test, expected_failures, sources_of
from tools import GLASSGO, ROOT, goroot_of

PROCESSORS = (1, 2, 16)
# Kilobytes between collections. A step can slow a program sixteen times over,
# so only one that was quick takes the next. A timeout is then a true hang.
STRESSES = (4096, 256, 16, 1)
QUICK_SECONDS = 0.5


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("dev stress", description=__doc__)
    parser.add_argument("--minutes", type=float, default=30,
                        help="after the soak (default: 30)")
    parser.add_argument("--seed", type=int, default=0,
                        help="chooses the order of the tests")
    parser.add_argument("--timeout", type=float, default=180,
                        help="seconds for each command (default: 180)")
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    return parser.parse_args()


class Stress:
    def __init__(self, glassgo: Path, timeout: float) -> None:
        self.glassgo, self.timeout = glassgo, timeout
        self.runs: list[Path] = []
        self.failed: list[Path] = []

    def fail(self, source: Path, failure: Failure, *settings: str) -> None:
        self.failed.append(source)
        print("FAIL", *settings, f"{source}: {str(failure)[:2000]}",
              flush=True)

    def soak(self) -> None:
        source = Path(__file__).parent / "soak.go"
        with tempfile.TemporaryDirectory() as scratch:
            test = Test(self.glassgo, source, Path(scratch), 10 * self.timeout)
            try:
                print(test.succeed(test.build(source)), end="", flush=True)
            except Failure as failure:
                self.fail(source, failure)

    def stress(self, test: Test) -> None:
        settings: list[str] = []
        try:
            program = test.build(test.source)
            for count in PROCESSORS:
                for kilobytes in STRESSES:
                    settings = [f"GOMAXPROCS={count}",
                                f"GLASSGO_GCSTRESS={kilobytes}"]
                    start = time.monotonic()
                    self.runs.append(test.source)
                    test.expect(test.succeed("env", *settings, program))
                    if time.monotonic() - start > QUICK_SECONDS:
                        break
        except Failure as failure:
            self.fail(test.source, failure, *settings)

    def repeat(self, sources: Iterable[Path], deadline: float) -> None:
        for source in itertools.cycle(sources):
            if time.monotonic() >= deadline:
                return
            with tempfile.TemporaryDirectory() as scratch:
                self.stress(Test(self.glassgo, source, Path(scratch),
                                 self.timeout))


def main() -> int:
    options = parse_arguments()
    glassgo = options.glassgo.resolve()
    excused = expected_failures()
    tests = [source for name, source
             in sources_of("run", goroot_of(glassgo)).items()
             if not excused & {("run", name), ("stress", name)}]
    random.Random(options.seed).shuffle(tests)
    benchmarks = sorted(ROOT.glob("test/bench/*/conc_*.go"))

    stress = Stress(glassgo, options.timeout)
    stress.soak()
    deadline = time.monotonic() + 60 * options.minutes
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda sources: stress.repeat(sources, deadline),
                      [tests, benchmarks]))
    print(f"{len(stress.runs)} runs of {len(set(stress.runs))} programs, "
          f"{len(stress.failed)} failures")
    return 1 if stress.failed else 0


if __name__ == "__main__":
    sys.exit(main())
