"""usage: expect-errors SUBCOMMAND [FLAG...] TARGET...

Runs glassgo, and fails unless its errors are exactly those marked in the
target's files.
"""
import subprocess
import sys
from pathlib import Path

from tools import markers


def main(subcommand: str, *args: str) -> int:
    files = [file for target in map(Path, args) if target.exists()
             for file in (target.rglob("*.go") if target.is_dir()
                          else [target])]
    result = subprocess.run(["glassgo", subcommand, "-e", *args],
                            capture_output=True, errors="replace")
    marked = markers.marked_errors(files)
    reported = markers.reported_errors(result.stderr)
    faults = (markers.line_faults(marked, reported)
              + markers.wording_faults(marked, reported))
    if result.returncode != 1:
        faults.append(f"exit status {result.returncode}, not 1")
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
