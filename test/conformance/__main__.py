"""Run the tests in the Go tree. Any failure that is not listed in
expected-failures.txt fails the run."""
import argparse
import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance import gofmt, library
from conformance.suites import (EXPECTED, LISTS, SUITES, Failure, Test,
                                WordingDiffers, entries, expected_failures,
                                sources_of)
from tools import GLASSGO, goroot_of


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("dev conformance", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="REGEXP",
                        help="run only the tests whose names match")
    parser.add_argument("-s", "--suite", action="append",
                        choices=[*SUITES, "library", "gofmt"],
                        help="run only this suite; may be repeated")
    parser.add_argument("-v", "--verbose", action="store_true",
                        help="show expected failures, and more of each")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--timeout", type=float, default=600,
                        help="seconds for each command (default: 600)")
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    parser.add_argument("--gc", type=Path, metavar="GO",
                        help="a go command (default: the Go tree's)")
    parser.add_argument("--resume", action="store_true",
                        help="leave library packages that passed last time")
    return parser.parse_args()


def score(suite: str, passed: int, total: int) -> str:
    return f"{suite:14}{passed:4} of {total:4} passed ({passed / total:.1%})"


class Runner:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.glassgo = options.glassgo.resolve()
        self.goroot = goroot_of(self.glassgo)
        self.go = options.gc or self.goroot / "bin/go"
        self.expected = expected_failures()
        self.new_failures = 0

    def attempt(self, suite: str, source: Path) -> Failure | None:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                SUITES[suite](Test(self.glassgo, source, Path(scratch),
                                   self.options.timeout))
            except Failure as failure:
                return failure
        return None

    def report(self, suite: str, name: str, failure: Failure | None) -> None:
        listed = (suite, name) in self.expected
        if not failure:
            if listed:
                print(f"FIXED {suite} {name}: remove it from {EXPECTED.name}")
            return
        listed |= (suite.removesuffix("-O0"), name) in self.expected
        self.new_failures += not listed
        if not listed or self.options.verbose:
            lines = str(failure).splitlines()[:20 if self.options.verbose
                                              else 1]
            print("XFAIL" if listed else "FAIL", suite, name + ":",
                  "\n    ".join(line[:300] for line in lines), flush=True)

    def is_chosen(self, name: str) -> bool:
        return any(re.search(p, name) for p in self.options.patterns or [""])

    def test_package(self, package: str) -> tuple[list[str], dict[str, str]]:
        """The tests that pass under gc, and the faults among them."""
        timeout = self.options.timeout
        wanted = library.passed_under_gc(self.go, package, timeout)
        ours = library.Tester("glassgo", [self.glassgo, "test"], package,
                              timeout)
        if not self.options.resume or ours.faults(wanted):
            ours.run(wanted)
        return wanted, ours.faults(wanted)

    def run_library(self) -> str:
        packages = list(filter(self.is_chosen, entries(LISTS / "library.txt")))
        passed = total = 0
        with ThreadPoolExecutor(self.options.jobs) as pool:
            results = pool.map(self.test_package, packages)
            for package, (wanted, faults) in zip(packages, results):
                if not wanted:
                    faults = {"": "no test passes under gc"}
                for name in dict.fromkeys([*wanted, *faults]):
                    self.report(
                        "library", f"{package}.{name}".rstrip("."),
                        Failure(faults[name]) if name in faults else None)
                total += len(wanted)
                passed += len(set(wanted) - faults.keys())
        if not total:
            return ""
        return (score("library", passed, total)
                + f", in {len(packages)} packages\n")

    def run_gofmt(self) -> str:
        verdicts = gofmt.compare(self.glassgo, self.goroot, self.is_chosen)
        for name, failure in verdicts.items():
            self.report("gofmt", name, failure)
        passed = sum(not failure for failure in verdicts.values())
        return score("gofmt", passed, len(verdicts)) + "\n" if verdicts else ""

    def run_suite(self, suite: str) -> str:
        """Returns a line for the summary, empty if no test was chosen."""
        if suite == "library":
            return self.run_library()
        if suite == "gofmt":
            return self.run_gofmt()
        sources = {
            name: path for name, path in sources_of(suite, self.goroot).items()
            if self.is_chosen(name)}
        passed = worded = 0
        with ThreadPoolExecutor(self.options.jobs) as pool:
            failures = pool.map(lambda path: self.attempt(suite, path),
                                sources.values())
            for name, failure in zip(sources, failures):
                self.report(suite, name, failure)
                worded += not failure
                passed += not failure or isinstance(failure, WordingDiffers)
        if not sources:
            return ""
        line = score(suite, passed, len(sources))
        if suite.startswith("errorcheck"):
            line += f", {worded} with gc's wording too"
        return line + "\n"


def main() -> int:
    options = parse_arguments()
    runner = Runner(options)
    if not (runner.goroot / "test").is_dir():
        sys.exit(f"{runner.goroot} has no test folder")
    summary = "".join(map(runner.run_suite, options.suite or SUITES))
    if not summary:
        sys.exit("no test matches")
    print(f"{summary}{runner.new_failures} new failures")
    return 1 if runner.new_failures else 0


if __name__ == "__main__":
    sys.exit(main())
