"""Check the formatting, lint and types of every source file.

clang-tidy takes seconds a file, so a pass is remembered under a hash of all
that could change the verdict: the command, the settings, the file and the
project's headers that it includes.
"""
import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import GLASSGO, ROOT, goroot_of

WORK = ROOT / "build/lint"
# Tests of the compiler are often misshapen on purpose.
TIDY_GO = ("examples/", "runtime/", "test/bench/", "test/programs/",
           "test/stress/", "test/tools/")


def complaints(*command: str | Path) -> str:
    result = subprocess.run(command, text=True, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT)
    if result.returncode == 0:
        return ""
    return result.stdout or f"{command[0]} failed\n"


@functools.cache
def includes(path: Path) -> list[Path]:
    names = re.findall(r'#include "(.*)"', path.read_text())
    return [ROOT / name for name in names if (ROOT / name).exists()]


def with_includes(path: Path) -> list[Path]:
    found = [path]
    for file in found:
        found += [header for header in includes(file) if header not in found]
    return found


def compile_flags() -> dict[Path, list[str]]:
    """The flags of each C++ file, less those that name an output."""
    database = json.loads((ROOT / "build/compile_commands.json").read_text())
    return {Path(entry["file"]):
            shlex.split(entry["command"].partition(" -o ")[0])[1:]
            for entry in database}


def clang_tidy(path: Path, flags: list[str]) -> str:
    digest = hashlib.sha256(repr([path, flags]).encode())
    for file in [ROOT / ".clang-tidy", *with_includes(path)]:
        digest.update(file.read_bytes())
    passed = WORK / digest.hexdigest()
    if passed.exists():
        return ""
    output = complaints("clang-tidy-22", "--quiet", path, "--", *flags)
    if not output:
        passed.touch()
    return output


def gofmt(files: list[str]) -> str:
    tool = goroot_of(GLASSGO) / "bin/gofmt"
    command = ([str(tool), "-d"] if tool.exists() else
               [str(GLASSGO), "run", "test/tools/unformatted.go", "--"])
    return subprocess.run([*command, *files], text=True,
                          stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT).stdout


def main() -> int:
    parser = argparse.ArgumentParser("dev lint", description=__doc__)
    parser.add_argument("paths", nargs="*", help="check only these")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    paths = [Path(path).resolve() for path in options.paths]
    os.chdir(ROOT)
    WORK.mkdir(parents=True, exist_ok=True)
    listed = subprocess.check_output(
        ["git", "ls-files", "-zco", "--exclude-standard", *paths], text=True)

    def files(*suffixes: str) -> list[str]:
        return [name for name in listed.split("\0")
                if name.endswith(suffixes) and os.path.exists(name)]

    checks: list[Callable[[], str]] = []
    if cpp := files(".cpp", ".h"):
        checks.append(lambda: complaints("clang-format-22", "-n", "-Werror",
                                         *cpp))
    if go := [name for name in files(".go") if name.startswith(TIDY_GO)]:
        checks.append(lambda: gofmt(go))
    if python := files(".py"):
        checks.append(lambda: complaints("flake8", *python))
        # lit's settings are scripts, with names that no module can have.
        checks += [
            functools.partial(complaints, "mypy", "--config-file",
                              "test/mypy.ini", *group)
            for group in [[name for name in python if ".cfg" not in name],
                          *([name] for name in python if ".cfg" in name)]
            if group]
    flags = compile_flags()
    checks += [functools.partial(clang_tidy, ROOT / name, flags[ROOT / name])
               for name in files(".cpp") if ROOT / name in flags]

    failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for job in [pool.submit(check) for check in checks]:
            output = job.result()
            print(output, end="", flush=True)
            failed += bool(output)
    print(f"lint: {len(checks) - failed} checks passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
