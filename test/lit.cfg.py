"""The lit suite. RUN lines find glassgo and LLVM's tools on PATH, and:

expect-errors ARGS...   run glassgo ARGS, and compare its errors with the
                        `// ERROR "regexp"` comments in the files it is given
expect-output ARGS...   run a program, and compare it with the files beside it
browse PAGE SCRIPT      work a page in Chromium; see tools/browse.py
%goroot                 the Go tree
%glassgo                the path of the executable
%build, %cmake          the build tree, and the CMake that made it
%python                 the interpreter, which finds the modules of this folder

Paths come in double quotes, lit's own too, since a checkout may have a space
in its name. A folder named Inputs holds no tests.
"""
import os
import shlex
import shutil
import subprocess
import sys
from typing import Any

import lit.formats

config: Any = globals()["config"]

config.name = "glassgo"
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".go", ".ll", ".test"]
config.excludes = ["Inputs", "bench", "conformance", "stress", "tools"]

config.environment.update(
    PATH=os.pathsep.join([*config.tool_folders, os.environ["PATH"]]),
    PYTHONPATH=config.test_source_root,
    GLASSGO_VERIFY="1",
    GLASSGO_CACHE=os.environ.get(
        "GLASSGO_CACHE", os.path.join(config.test_exec_root, "cache")),
)
config.available_features.update(filter(shutil.which, ["chromium", "zsh"]))
if os.geteuid() == 0:
    config.available_features.add("root")
# With this, a test can mount a file system that only it sees.
if subprocess.run("unshare -rm mount -t tmpfs none /tmp", shell=True,
                  capture_output=True).returncode == 0:
    config.available_features.add("unshare")
python = shlex.quote(sys.executable)
paths = {
    "%goroot": os.path.realpath(config.goroot),
    "%build": os.path.dirname(config.test_exec_root),
    "%cmake": config.cmake,
    "%glassgo": os.path.join(config.tool_folders[0], "glassgo"),
    "%s": "%s", "%S": "%S", "%t": "%t",  # lit expands these afterwards.
}
config.substitutions += [
    (r"(?<![\w./-])expect-errors ", f"{python} -m tools.expect_errors "),
    (r"(?<![\w./-])expect-output ", f"{python} -m tools.expect_output "),
    (r"(?<![\w./-])browse ", f"{python} -m tools.browse "),
    ("%python", python),
    *((name, f'"{path}"') for name, path in paths.items()),
]
