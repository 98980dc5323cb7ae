"""Build large programs at a tenth of their size and at full size. It fails if
time or memory grows much faster than the program, or an answer is wrong."""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from growth.shapes import SHAPES, Files
from tools import GLASSGO

# Ten would be linear and a hundred quadratic.
MOST_GROWTH = 20


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("dev growth", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="REGEXP",
                        help="measure only the rows that match")
    parser.add_argument("--scale", type=float, default=1,
                        help="multiply every size by this")
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    return parser.parse_args()


def cost_of(files: Files, glassgo: Path, level: str) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            Path(scratch, name).parent.mkdir(exist_ok=True)
            Path(scratch, name).write_text(text)
        program = Path(scratch, "program")
        build = subprocess.Popen(
            [glassgo, "build", level, "-o", program, scratch],
            env={**os.environ, "GLASSGO_CACHE": scratch + "/cache"})
        _, build.returncode, usage = os.wait4(build.pid, 0)
        if build.returncode or subprocess.call([program]):
            sys.exit("the program was not built, or is wrong")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> int:
    options = parse_arguments()
    print(f"{'':16}{'size':>8}{'CPU seconds':>24}{'megabytes':>24}")
    too_steep = []
    for name, shape in SHAPES.items():
        size = int(shape.size * options.scale)
        for level in "-O0", "-O2":
            row = f"{name} {level}"
            if not any(re.search(p, row) for p in options.patterns or [""]):
                continue
            small, large = (cost_of(shape.write(n), options.glassgo, level)
                            for n in (size // 10, size))
            print(f"{row:16}{size:8}", *(
                f"{before:8.{digits}f}{after:8.{digits}f}{after / before:6.1f}x"
                for before, after, digits in zip(small, large, (2, 0))),
                flush=True)
            if any(after > MOST_GROWTH * before
                   for before, after in zip(small, large)):
                too_steep.append(row)
    if too_steep:
        print(f"grew more than {MOST_GROWTH} times:", ", ".join(too_steep))
    return 1 if too_steep else 0


if __name__ == "__main__":
    sys.exit(main())
