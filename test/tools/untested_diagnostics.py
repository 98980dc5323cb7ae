"""Print each diagnostic of a folder's C++ that no message on stdin matches."""
import re
import sys
from collections.abc import Iterable
from pathlib import Path

STRING = r'"((?:[^"\\]|\\.)*)"'


def formats(source: Path) -> Iterable[tuple[str, str]]:
    """The name and the format of each Diag that it declares."""
    declaration = rf"Diag<[^;]*?>\s+(\w+)\{{((?:\s*{STRING})+)\}}"
    for found in re.finditer(declaration, source.read_text()):
        pieces = re.findall(STRING, found[2])
        yield found[1], "".join(pieces).encode().decode("unicode_escape")


def main() -> int:
    messages = sys.stdin.read()
    untested = 0
    for source in sorted(Path(sys.argv[1]).glob("*.cpp")):
        for name, text in formats(source):
            words = filter(None, re.split(r"\{\d\}", text))
            if not re.search(".*".join(map(re.escape, words)), messages):
                print(f"{source.name}: no test shows {name}")
                untested += 1
    return 1 if untested else 0


if __name__ == "__main__":
    sys.exit(main())
