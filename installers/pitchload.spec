# One folder with `pitchload` for a terminal and, except on Linux, `pitchload-window` for an icon.
import os
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

import pitchload_desktop
import pitchload_resources
from pitchload_desktop import VERSION

ICON = str(pitchload_resources.ROOT / "icon.png")
# PyInstaller follows only import statements. Pages, reports and two native libraries have none.
DESKTOP = Path(pitchload_desktop.__file__).parent
LOADED_BY_NAME = ["onnxruntime", "xgboost"] + [
    ".".join(file.relative_to(DESKTOP.parent).with_suffix("").parts)
    for file in DESKTOP.rglob("[!_]*.py")
]
UNWANTED_MODULES = [
    "torch", "onnx", "sympy", "readline", "tkinter", "matplotlib", "pytest", "mypy", "PIL",
    "hypothesis", "setuptools", "pip", "lxml", "pygments", "_gdbm", "_dbm", "curses",
    "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtDBus",
]
# Under the GPL, or for a network, or never loaded.
UNWANTED_FILES = re.compile(
    r"readline|gdbm|virtualkeyboard|Qt6?(Network|Qml|Quick|Pdf|EglF[sS])|opengl32sw|libonnxruntime\.so"
    r"|Qt.translations|PySide6.translations|plugins.(tls|networkinformation|generic|egldevice|platformthemes)"
    r"|plugins.(iconengines|imageformats.(?!(lib)?qjpeg))"  # Pictures are PNG, which is built in, or JPEG.
    r"|libq(vnc|eglfs|linuxfb|vkkhr|minimal|pdf)|sklearn.datasets",
    re.IGNORECASE,
)

found = Analysis(
    ["launch.py"],
    hiddenimports=LOADED_BY_NAME,
    binaries=collect_dynamic_libs("xgboost"),
    datas=collect_data_files("pitchload_resources") + collect_data_files("xgboost", includes=["VERSION"]),
    excludes=UNWANTED_MODULES,
)
if missing := set(LOADED_BY_NAME) - {name for name, *_ in found.pure}:
    raise SystemExit(f"The app would lack {', '.join(sorted(missing))}.")


def is_wanted(name, source):
    """Linux supplies its own desktop libraries: bundled ones would clash with its drivers."""
    is_the_systems = sys.platform == "linux" and source.startswith(("/lib", "/usr/lib"))
    is_pythons = re.match(r"lib(python|ffi|ssl|crypto|bz2|lzma|sqlite3|uuid|expat|z\.)", name)
    is_often_missing = re.match(r"libxcb-(cursor|icccm|image|keysyms|render-util|shape|util)", name)
    is_a_module = "lib-dynload" in name
    return not UNWANTED_FILES.search(name) and (
        not is_the_systems or is_pythons or is_often_missing or is_a_module
    )


binaries, datas = (
    [one for one in listed if is_wanted(*one[:2])] for listed in (found.binaries, found.datas)
)
code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console,
        icon=None if sys.platform == "linux" else ICON)
    for name, console in (("pitchload-window", False), ("pitchload", True))[sys.platform == "linux" :]
]
notices = [("NOTICES.txt", os.environ["PITCHLOAD_NOTICES"], "DATA")]
folder = COLLECT(*programs, binaries, datas, notices, name="pitchload")
if sys.platform == "darwin":
    BUNDLE(
        folder, name="Pitchload.app", icon=ICON, version=VERSION, bundle_identifier="app.pitchload",
        # PyInstaller takes the last program, a console one, to mean that there is no window.
        info_plist={
            "CFBundleExecutable": "pitchload-window",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
