"""Generate programs, and check that each prints the same at -O0, at -O2 with
the collector under stress and, with --gc, under gc."""
import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from generator.programs import Program
from tools import GLASSGO


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("dev generate", description=__doc__)
    parser.add_argument("-n", "--count", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--gc", type=Path, metavar="GO", help="a go command")
    parser.add_argument("--show", type=int, metavar="SEED",
                        help="print one program and stop")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--glassgo", type=Path, default=GLASSGO)
    return parser.parse_args()


def disagreement(seed: int, commands: dict[str, list[str]]) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "main.go")
        source.write_text(Program(seed).text())
        outputs = {}
        for name, command in commands.items():
            ran = subprocess.run(
                [*command, source], capture_output=True, timeout=600,
                env={**os.environ, "GLASSGO_GCSTRESS": "16"})
            outputs[name] = ran.stderr.decode(errors="replace")
            if ran.returncode:
                return f"{name} fails: {outputs[name][:400]}"
    if len(set(outputs.values())) == 1:
        return None
    return "; ".join(f"{name} prints {text.split()}"
                     for name, text in outputs.items())


def main() -> int:
    options = parse_arguments()
    if options.show is not None:
        print(Program(options.show).text())
        return 0
    commands = {"gc": [str(options.gc), "run"]} if options.gc else {}
    for level in "-O0", "-O2":
        commands[level] = [str(options.glassgo), "run", level]
    seeds = range(options.first, options.first + options.count)
    failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for seed, problem in zip(seeds, pool.map(
                lambda seed: disagreement(seed, commands), seeds)):
            if problem:
                failed += 1
                print(f"FAIL seed {seed}: {problem}", flush=True)
    print(f"{len(seeds) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
