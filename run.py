"""Run a command in the project's own environment, with only Python installed: `python3 run.py bacta demo`.

The first run puts uv in `.uv`, and uv puts the project's packages in `.venv`.
"""

import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ON_WINDOWS = sys.platform == "win32"
TOOLS = ROOT / ".uv"
PYTHON = TOOLS / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
UV = TOOLS / ("Scripts/uv.exe" if ON_WINDOWS else "bin/uv")


def install_uv() -> None:
    """Make `.uv`, or exit with the reason."""
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        sys.exit("This Python cannot make environments. On Debian or Ubuntu, run: sudo apt install python3-venv")
    for step in ([sys.executable, "-m", "venv", "--clear", TOOLS], [PYTHON, "-m", "pip", "install", "--quiet", "uv<1"]):
        if subprocess.call(step):
            sys.exit(f"uv could not be installed in {TOOLS}, for the reason above.")


def main() -> int:
    """Hand the arguments to `uv run`, and give its exit status."""
    if not sys.argv[1:]:
        sys.exit("Say what to run, such as `run.py bacta demo` or `run.py pytest`.")
    if not UV.exists():
        install_uv()
    command = [str(UV), "run", "--project", str(ROOT), *sys.argv[1:]]
    if not ON_WINDOWS:
        os.execv(UV, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec. The command gets Ctrl-C too, and ends itself.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
