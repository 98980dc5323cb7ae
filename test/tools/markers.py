"""Compare a compiler's errors with those that the source marks.

As in Go's own tests, `// ERROR "a" "b"` says that its line has errors
matching those regular expressions, and no others. In a pattern, LINE+1 stands
for the file's name and the number of the next line.
"""
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Line(NamedTuple):
    file: str  # Without its folder.
    number: int

    def __str__(self) -> str:
        return f"{self.file}:{self.number}"


ByLine = dict[Line, list[str]]


def numbered_lines(files: Iterable[Path]) -> Iterable[tuple[Line, str]]:
    for path in files:
        text = path.read_bytes().decode(errors="replace")
        for number, line in enumerate(text.split("\n"), 1):
            yield Line(path.name, number), line


def marked_errors(files: Iterable[Path]) -> ByLine:
    marked: ByLine = {}
    for line, text in numbered_lines(files):
        marker = re.search(r'// (?:GC_)?ERROR (.*".*)', text)
        if not marker or "////" in text:
            continue

        def position(offset: re.Match[str]) -> str:
            return f"{line.file}:{line.number + int(offset[1] or 0)}"

        marked[line] = [re.sub(r"LINE([+-]\d+)?", position, pattern)
                        for pattern in re.findall(r'"([^"]*)"', marker[1])]
    return marked


def reported_errors(output: str) -> ByLine:
    """The messages, with the folders taken out of all positions."""
    folder = r"(?<![^\s(])/\w[^:\n]*|[^\s(]*"  # A full path may have spaces.
    output = re.sub(rf"(?:{folder})/([^\s/]+\.go:\d+)", r"\1", output)
    reported: ByLine = defaultdict(list)
    # A message goes on after a tab; a source excerpt starts with a space.
    for message in re.findall(r"^\S.*(?:\n\t.*)*", output, re.MULTILINE):
        parts = re.fullmatch(r"(?:[^:]*/)?([^:\n]*):(\d+)(?::\d+)?: (?s:(.*))",
                             message)
        if parts:
            reported[Line(parts[1], int(parts[2]))].append(parts[3])
        else:
            reported[Line("", 0)].append(message)
    return dict(reported)


def line_faults(marked: ByLine, reported: ByLine) -> list[str]:
    """Where only one of the two has an error."""
    return [f"{line}: missing error {marked[line]}" if line in marked
            else f"{line}: unexpected error {reported[line]}"
            for line in sorted(marked.keys() ^ reported.keys())]


def wording_faults(marked: ByLine, reported: ByLine) -> list[str]:
    """Where both have errors, but not the same ones."""
    faults = []
    for line in sorted(marked.keys() & reported.keys()):
        patterns, messages = marked[line], reported[line]
        matches = [[bool(re.search(pattern, message)) for message in messages]
                   for pattern in patterns]
        if not (all(map(any, matches)) and all(map(any, zip(*matches)))):
            faults.append(f"{line}: want {patterns}, got {messages}")
    return faults
