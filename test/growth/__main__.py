"""Build programs that are past a limit, which must be refused at once. Then
build large ones at a tenth of their size and at full size: time and memory
must not grow much faster than the program."""
import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

from growth.excesses import EXCESSES, Excess
from growth.shapes import SHAPES, Files, Shape
from tools import GLASSGO

MOST_GROWTH = 30  # Ten would be linear, and a hundred quadratic.
MOST_BYTES_TO_REFUSE = 2 << 30


class Outcome(NamedTuple):
    seconds: float
    megabytes: float
    status: int  # Of the build or, if that worked, of the program.
    errors: str


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("dev growth", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="REGEXP",
                        help="measure only the rows that match")
    parser.add_argument("--seconds", type=float, default=2,
                        help="of CPU, for each refusal (default: 2)")
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    return parser.parse_args()


def build(files: Files, command: list[str | Path], padding: int = 0,
          most_bytes: int = resource.RLIM_INFINITY) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            Path(scratch, name).parent.mkdir(exist_ok=True)
            Path(scratch, name).write_text(text)
        os.truncate(Path(scratch, "main.go"), len(files["main.go"]) + padding)
        program = Path(scratch, "program")
        with subprocess.Popen(
                [*command, "-o", program, scratch], text=True,
                stderr=subprocess.PIPE,
                env={**os.environ, "GLASSGO_CACHE": scratch + "/cache"},
                preexec_fn=partial(resource.setrlimit, resource.RLIMIT_AS,
                                   (most_bytes, most_bytes))) as child:
            errors = child.stderr.read() if child.stderr else ""
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        return Outcome(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024,
                       child.returncode or subprocess.call([program]), errors)


def refuses(excess: Excess, options: argparse.Namespace) -> bool:
    text = f"package main\nfunc main() {{}}\n{excess.declarations}\n"
    result = build({"main.go": text}, [options.glassgo, "build"],
                   excess.padding, MOST_BYTES_TO_REFUSE)
    message = result.errors.partition("\n")[0].rpartition("/")[2]
    print(f"{result.seconds:6.2f} s  {message[:70]}", end="")
    return (result.status == 1 and result.seconds < options.seconds
            and bool(re.search(excess.error, message)))


def scales(shape: Shape, level: str, options: argparse.Namespace) -> bool:
    small, large = (build(shape.write(size), [options.glassgo, "build", level])
                    for size in (shape.size // 10, shape.size))
    time = large.seconds / small.seconds
    memory = large.megabytes / small.megabytes
    print(f"{small.seconds:6.2f} to {large.seconds:5.2f} s ({time:4.1f}x)",
          f"{small.megabytes:5.0f} to {large.megabytes:4.0f} MB",
          f"({memory:.1f}x){large.errors}", end="")
    is_right = small.status == large.status == 0
    return is_right and max(time, memory) <= MOST_GROWTH


def main() -> int:
    options = parse_arguments()
    rows = {f"past {name}": partial(refuses, excess)
            for name, excess in EXCESSES.items()}
    rows |= {f"{name} {level}": partial(scales, shape, level)
             for name, shape in SHAPES.items() for level in ("-O0", "-O2")}
    outcomes = []
    for name, row in rows.items():
        if any(re.search(p, name) for p in options.patterns or [""]):
            print(f"{name:24}", end="", flush=True)
            outcomes.append(row(options))
            print("" if outcomes[-1] else "  FAIL", flush=True)
    print(f"{sum(outcomes)} of {len(outcomes)} passed")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
