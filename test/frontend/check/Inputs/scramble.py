"""Check programs whose names are mixed up, and fail if glassgo does not cope.

Usage: scramble.py FOLDER SCRATCH_FILE
"""
import random
import re
import subprocess
import sys
from pathlib import Path

KEYWORDS = """break case chan const continue default defer else fallthrough for
func go goto if import interface map package range return select struct switch
type var""".split()
ROUNDS = 4


def scramble(source: str, dice: random.Random) -> str:
    """Replaces about one name in ten with another from nearby."""
    pieces = re.split(r'("[^"\n]*"|\w+)', re.sub(r"//.*", "", source))
    names = [i for i, piece in enumerate(pieces)
             if piece.isidentifier() and piece not in KEYWORDS]
    for n in dice.sample(range(len(names)), len(names) // 10):
        pieces[names[n]] = pieces[dice.choice(names[max(0, n - 15):n + 15])]
    return "".join(pieces)


def main() -> None:
    folder, scratch = map(Path, sys.argv[1:])
    dice = random.Random(1)
    for original in sorted(folder.glob("*.go")) * ROUNDS:
        scratch.write_text(scramble(original.read_text(), dice))
        result = subprocess.run(["glassgo", "check", "-e", scratch],
                                stderr=subprocess.PIPE, text=True)
        if result.returncode != (1 if result.stderr else 0):
            sys.exit(f"{scratch}, made from {original}:\n{result.stderr}")


if __name__ == "__main__":
    main()
