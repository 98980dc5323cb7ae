"""What the lit suite and the conformance and benchmark runners share."""
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GLASSGO = ROOT / "build/bin/glassgo"


def goroot_of(glassgo: Path) -> Path:
    return Path(subprocess.check_output([glassgo, "env", "GLASSGO_GOROOT"],
                                        text=True).strip())
