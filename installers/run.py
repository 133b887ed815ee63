"""Set up Pitchload from a checkout, on a machine with only Python 3.11 or later.

python3 installers/run.py          open the window
python3 installers/run.py demo     or any other pitchload command
python3 installers/run.py test     run the tests; further arguments go to pytest

On Windows, `py` takes the place of `python3`.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
# onnxruntime and sqlcipher3 have no wheels for later versions.
NEWEST = (3, 13) if (sys.platform, platform.machine()) == ("darwin", "x86_64") else (3, 14)
REMEDY = f"Install Python 3.{NEWEST[1]} from python.org, and run this again."


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


PYTHON = python_in(ENVIRONMENT)


def succeeds(*command: object) -> bool:
    try:
        return not subprocess.run(list(map(str, command)), capture_output=True).returncode
    except OSError:
        return False


def make_with_uv() -> bool:
    """uv finds a supported Python on this machine, or else fetches one."""
    with tempfile.TemporaryDirectory() as folder:
        uv: list[object] = [shutil.which("uv")]
        if not uv[0]:
            uv = [python_in(Path(folder)), "-m", "uv"]
            succeeds(sys.executable, "-m", "venv", folder)
            succeeds(uv[0], "-m", "pip", "install", "uv")
        wanted = f">=3.11,<3.{NEWEST[1] + 1}"
        return succeeds(*uv, "venv", "--no-project", "--clear", "--python", wanted, ENVIRONMENT)


def make_environment() -> None:
    """Keeps one that works, and replaces one that is half made or of a later Python."""
    if succeeds(PYTHON, "-c", f"import pip, sys; assert sys.version_info[:2] <= {NEWEST}"):
        return
    if sys.version_info[:2] > NEWEST:
        if not (make_with_uv() and succeeds(PYTHON, "-m", "ensurepip")):
            sys.exit(f"Pitchload cannot use Python {platform.python_version()} yet. {REMEDY}")
    elif not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")


def make_paths_relative() -> None:
    """pip notes the source folders in UTF-8, which Python 3.11 on Windows reads in a code page.

    Under a user folder with an accent, it would not find them, or would not start at all.
    """
    for listing in ENVIRONMENT.rglob("*pitchload.pth"):
        folders = listing.read_text(encoding="utf-8").splitlines()
        relative = [os.path.relpath(listing.parent / folder, listing.parent) for folder in folders]
        listing.write_text("\n".join(relative), encoding="utf-8")


def install(extras: str) -> None:
    """Does nothing while the project's requirements and place are as they were last time."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This needs the internet, once.", file=sys.stderr)
    make_environment()
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extras}"]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's messages above say why.")
    make_paths_relative()
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Pitchload needs Python 3.11 or later. {REMEDY}")
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([str(PYTHON), "-m", "pitchload_desktop", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
