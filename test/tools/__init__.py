"""What the lit suite and the conformance and benchmark runners share."""
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GLASSGO = ROOT / "build/bin/glassgo"


def goroot_of(glassgo: Path) -> Path:
    settings = subprocess.check_output([glassgo, "env"], text=True)
    return Path(re.findall(r"GLASSGO_GOROOT='?(.*?)'?\n", settings)[0])
