"""usage: transcript FILE.md...

Runs, from the root of the project, each `$ COMMAND` in the files' console
blocks, and compares what it prints with the lines under it. A line of `...`
stands for any lines.
"""
import re
import subprocess
import sys
from pathlib import Path

from tools import ROOT


def matches(shown: str, output: str) -> bool:
    parts = re.split(r"^ *\.\.\.\n", shown, flags=re.M)
    return bool(re.fullmatch(r"(?:.*\n)*?".join(map(re.escape, parts)),
                             output))


def main(*files: str) -> int:
    ran = failed = 0
    for file in files:
        for block in re.findall(r"^```console\n(.*?)^```",
                                Path(file).read_text(), re.M | re.S):
            for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, _, shown = step.partition("\n")
                result = subprocess.run(
                    command, shell=True, cwd=ROOT, text=True,
                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
                ran += 1
                if result.returncode or not matches(shown, result.stdout):
                    failed += 1
                    print(f"{file} shows:\n$ {step}\nbut it exits with "
                          f"{result.returncode} and prints:\n{result.stdout}")
    print(f"{ran} commands, {failed} wrong")
    return 1 if failed or not ran else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
