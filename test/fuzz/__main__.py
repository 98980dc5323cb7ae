"""Fuzz the frontend with libFuzzer, under ASan and UBSan.

What each target learns, and any input that breaks it, is kept in
build/fuzz/TARGET. Other flags, such as -fork=2, go to libFuzzer.
"""
import argparse
import hashlib
import os
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from tools import ROOT

BUILD = ROOT / "build/fuzz"
MAX_LENGTH = 4096
STACK_SIZE = 512 << 20  # As in driver/Main.cpp.


def files_of_tests(folders: list[Path]) -> Iterator[dict[str, bytes]]:
    """The files of each test by name: itself, or its split-file parts."""
    for folder in folders:
        for path in sorted([*folder.rglob("*.go"), *folder.rglob("*.test")]):
            if not path.is_file():
                continue
            head, *parts = re.split(rb"(?m)^(?:#|//)--- (.*)\n",
                                    path.read_bytes())
            yield {path.name: head} | {
                name.decode(): text
                for name, text in zip(parts[::2], parts[1::2])}


def named(files: dict[str, bytes], suffix: str) -> list[bytes]:
    return [text for name, text in files.items() if name.endswith(suffix)]


def programs(files: dict[str, bytes]) -> Iterator[bytes]:
    """Each Go file, and each with the lines that are wrong left out."""
    for text in named(files, ".go"):
        for variant in text, re.sub(rb".*// ERROR .*\n", b"", text):
            yield from pieces(re.sub(rb"(?m)[ \t]*// .*$", b"", variant))


def pieces(text: bytes) -> Iterator[bytes]:
    """A long file as several, each with the head and a run of functions."""
    head, *functions = re.split(rb"(?m)^(?=func )", text)
    piece = head
    for function in functions:
        if len(piece + function) > MAX_LENGTH:
            yield piece
            piece = head
        piece += function
    yield piece


def constraints(files: dict[str, bytes]) -> Iterator[bytes]:
    for text in named(files, ".go"):
        yield text.partition(b"\npackage ")[0][:400] + b"\npackage p\n"


def modules(files: dict[str, bytes]) -> Iterator[bytes]:
    """In the order that Module.cpp takes them."""
    others = [b"".join(named(files, suffix)[-1:])
              for suffix in ("modules.txt", "go.work", "go.mod")]
    for text in named(files, "go.mod"):
        yield text
        yield b"\f".join([text, *others])


SEEDS = {"syntax": programs, "program": programs, "constraint": constraints,
         "module": modules}


def write_seeds(folder: Path, seeds: Iterable[bytes]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for seed in seeds:
        if len(seed) <= MAX_LENGTH:
            (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def fuzz(target: str, folders: list[Path], flags: list[str]) -> bool:
    work = BUILD / target
    write_seeds(work / "seeds", (seed for files in files_of_tests(folders)
                                 for seed in SEEDS[target](files)))
    (work / "corpus").mkdir(exist_ok=True)
    if target == "program":  # Few programs survive a longer run of mutations.
        flags = ["-mutate_depth=2", "-entropic_scale_per_exec_time=1", *flags]
    return subprocess.run(
        [BUILD / f"bin/fuzz-{target}", "corpus", "seeds", "-timeout=60",
         f"-max_len={MAX_LENGTH}", "-print_final_stats=1", "-detect_leaks=0",
         f"-artifact_prefix={work}/", *flags], cwd=work,
        env={**os.environ, "GOMODCACHE": str(work / "cache")}).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser("dev fuzz", description=__doc__,
                                     allow_abbrev=False)
    parser.add_argument("--target", action="append", choices=SEEDS,
                        help="the default is each in turn")
    parser.add_argument("--seconds", type=int, default=60,
                        help="for each target (default: 60)")
    parser.add_argument("--seeds", action="append", type=Path, default=[],
                        metavar="FOLDER", help="start from its Go files too")
    options, flags = parser.parse_known_args()
    _, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if hard == resource.RLIM_INFINITY or hard >= STACK_SIZE:
        resource.setrlimit(resource.RLIMIT_STACK, (STACK_SIZE, hard))
    folders = [ROOT / "test", ROOT / "examples", *options.seeds]
    failed = [target for target in options.target or SEEDS if not fuzz(
        target, folders, [f"-max_total_time={options.seconds}", *flags])]
    print(f"fuzz: {', '.join(failed)} failed" if failed
          else "fuzz: nothing found")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
