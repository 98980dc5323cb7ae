"""Generate programs, and check that each prints the same at -O0, at -O2 with
the collector under stress and, with --gc, under gc."""
import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from generator.programs import source_of
from tools import GLASSGO

Commands = dict[str, list[str]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("dev generate", description=__doc__)
    parser.add_argument("-n", "--count", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--batch", type=int, default=25,
                        help="programs to an executable (default: 25)")
    parser.add_argument("--gc", type=Path, metavar="GO", help="a go command")
    parser.add_argument("--show", action="store_true",
                        help="print the programs as one file, and stop")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    return parser.parse_args()


def disagreement(seeds: range, commands: Commands) -> str | None:
    outputs = {}
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "main.go")
        source.write_text(source_of(seeds))
        for name, command in commands.items():
            try:
                ran = subprocess.run(
                    [*command, source], capture_output=True, timeout=1800,
                    env={**os.environ, "GLASSGO_GCSTRESS": "4",
                         "GLASSGO_VERIFY": "1"})
            except subprocess.TimeoutExpired:
                return f"{name} timed out"
            outputs[name] = ran.stderr.decode(errors="replace")
            if ran.returncode or outputs[name].count("\n") != len(seeds):
                return f"{name} fails: {outputs[name][:400]}"
    for lines in zip(*map(str.splitlines, outputs.values())):
        if len(set(lines)) > 1:
            return "; ".join(map(" prints ".join, zip(outputs, lines)))
    return None


def failures(seeds: range, commands: Commands) -> dict[range, str]:
    """Halves a batch that fails, for as long as a half does."""
    problem = disagreement(seeds, commands) if seeds else None
    if not problem:
        return {}
    middle = len(seeds) // 2
    halves = (failures(seeds[:middle], commands)
              | failures(seeds[middle:], commands)) if middle else {}
    return halves or {seeds: problem}


def main() -> int:
    options = parse_arguments()
    seeds = range(options.first, options.first + options.count)
    if options.show:
        print(source_of(seeds))
        return 0
    commands = {"gc": [str(options.gc), "run"]} if options.gc else {}
    for level in "-O0", "-O2":
        commands[level] = [str(options.glassgo), "run", level]
    batches = [seeds[start:start + options.batch]
               for start in range(0, len(seeds), options.batch)]
    failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for found in pool.map(lambda some: failures(some, commands), batches):
            for some, problem in found.items():
                failed += len(some)
                print(f"FAIL --first {some.start} -n {len(some)}: {problem}",
                      flush=True)
    print(f"{len(seeds) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
