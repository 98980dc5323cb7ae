"""gofmt, built by glassgo, against the real one, on all of the Go tree."""
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from conformance.suites import Failure


def result_of(gofmt: Path, files: list[Path]) -> tuple[int, bytes, bytes]:
    ran = subprocess.run([gofmt, *files], capture_output=True)
    return ran.returncode, ran.stdout, ran.stderr


def compare(glassgo: Path, goroot: Path,
            is_chosen: Callable[[str], bool]) -> dict[str, Failure | None]:
    """Each file's verdict. Those with syntax errors must get the same ones."""
    def differing(files: list[Path]) -> list[Path]:
        if result_of(ours, files) == result_of(goroot / "bin/gofmt", files):
            return []
        return [file for file in files
                if len(files) > 1 and differing([file])] or files

    top = goroot / "src"
    files = sorted(file for file in top.rglob("*.go")
                   if file.is_file() and is_chosen(str(file.relative_to(top))))
    with tempfile.TemporaryDirectory() as scratch:
        ours = Path(scratch, "gofmt")
        subprocess.check_call([glassgo, "build", "-o", ours,
                               top / "cmd/gofmt"])
        wrong = {file for start in range(0, len(files), 100)
                 for file in differing(files[start:start + 100])}
    return {str(file.relative_to(top)):
            Failure("the output differs") if file in wrong else None
            for file in files}
