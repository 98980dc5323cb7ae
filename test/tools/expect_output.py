"""usage: expect-output [FLAG...] TARGET

Runs the file NAME.go or the folder NAME, and compares it with these.
TARGET may also be the first of them.
  NAME.out   its standard output
  NAME.exit  its exit status, if not 0
  NAME.err   the first line of its standard error, if that matters
"""
import difflib
import subprocess
import sys
from pathlib import Path


def main(*args: str) -> int:
    *flags, target = args
    program = Path(target).with_suffix("")
    if not program.is_dir():
        program = Path(target).with_suffix(".go")

    def recorded(suffix: str) -> str:
        path = Path(target).with_suffix(suffix)
        return path.read_text() if path.exists() else ""

    result = subprocess.run(["glassgo", "run", *flags, program],
                            capture_output=True, errors="replace",
                            timeout=600)
    sys.stderr.write(result.stderr)
    faults = list(difflib.unified_diff(
        recorded(".out").split("\n"), result.stdout.split("\n"),
        "expected", "actual", lineterm=""))
    if result.returncode != int(recorded(".exit") or 0):
        faults.append(f"exit status {result.returncode}")
    first_line = recorded(".err").partition("\n")[0]
    if first_line and result.stderr.partition("\n")[0] != first_line:
        faults.append(f"standard error should start with: {first_line}")
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
