"""Build this system's installer into dist/, and smoke-test the app inside it.

python installers/build.py           in a fresh environment, with the pinned versions
python installers/build.py --here    with the packages of the Python that runs it

--app-only stops at the app's folder.
"""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def in_a_fresh_environment() -> None:
    venv.create(BUILD / "env", with_pip=True, clear=True)
    python = BUILD / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(
        python,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--requirement",
        HERE / "requirements.txt",
        HERE.parent,
    )
    run(python, __file__, "--here")


def package(version: str, icon: Path) -> Path:
    """Returns the built command line."""
    system, folder = platform.system(), DIST / "pitchload"
    name = DIST / f"Pitchload-{version}-{system.replace('Darwin', 'macOS')}-{platform.machine()}"
    if system == "Windows":
        run(
            "makensis",
            "-V2",
            f"-DVERSION={version}",
            f"-DAPP={folder}",
            f"-DOUT={name}.exe",
            HERE / "pitchload.nsi",
        )
        return folder / "pitchload.exe"
    if system == "Darwin":
        disk = BUILD / "disk"
        shutil.rmtree(disk, ignore_errors=True)
        shutil.copytree(DIST / "Pitchload.app", disk / "Pitchload.app", symlinks=True)
        (disk / "Applications").symlink_to("/Applications")
        run("hdiutil", "create", "-ov", "-volname", "Pitchload", "-srcfolder", disk, f"{name}.dmg")
        return DIST / "Pitchload.app/Contents/MacOS/pitchload"
    run(
        "strip",
        "--strip-debug",
        *folder.glob("_internal/libpython*"),
        *folder.glob("_internal/python3*/lib-dynload/*.so"),
    )
    for extra in (icon, HERE / "add-to-menu.sh", HERE / "pitchload.desktop"):
        shutil.copy(extra, folder)
    with tarfile.open(f"{name}.tar.gz", "w:gz", compresslevel=4) as archive:
        archive.add(folder, folder.name)
    return folder / "pitchload"


def here() -> None:
    from notices import notices

    import pitchload_resources
    from pitchload_desktop import VERSION

    BUILD.mkdir(exist_ok=True)
    (BUILD / "NOTICES.txt").write_text(notices(), encoding="utf-8")
    os.environ |= {"PITCHLOAD_NOTICES": str(BUILD / "NOTICES.txt"), "ORT_DISABLE_TELEMETRY": "1"}
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level=WARN",
        "--workpath",
        BUILD,
        "--distpath",
        DIST,
        HERE / "pitchload.spec",
    )
    if "--app-only" not in sys.argv:
        run(
            sys.executable,
            HERE / "smoke.py",
            package(VERSION, pitchload_resources.ROOT / "icon.png"),
        )


if __name__ == "__main__":
    here() if "--here" in sys.argv else in_a_fresh_environment()
