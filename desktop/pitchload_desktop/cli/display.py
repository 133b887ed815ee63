"""Starting Qt, with a plain message where the machine lacks what it needs."""

import ctypes
import os
import sys
from pathlib import Path

from pitchload_engine.domain.errors import PitchloadError

# Library -> its Debian package. Qt aborts the process if one of them is missing.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def has_display() -> bool:
    if os.environ.get("QT_QPA_PLATFORM") in ("offscreen", "minimal"):
        return False
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _check_libraries(libraries: dict[str, str]) -> None:
    missing = []
    for library, package in libraries.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    if missing:
        raise PitchloadError(
            f"Qt needs system libraries that are missing. Install: {' '.join(missing)}."
        )


def start_for_printing() -> None:
    """Qt without a screen. Only Linux needs telling: elsewhere that platform has no fonts."""
    _check_libraries(_ALWAYS)
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QFontDatabase

    from pitchload_desktop.shell.app import application

    application()
    if not QFontDatabase.families():
        raise PitchloadError(
            "There is no font to print with. Install one, such as fonts-dejavu-core."
        )


def open_window(folder: Path | None, *, demo: bool = False) -> int:
    if not has_display() and "QT_QPA_PLATFORM" not in os.environ:
        raise PitchloadError(
            "There is no display for the window. See pitchload --help for the commands."
        )
    _check_libraries(
        _ALWAYS | (_FOR_X11 if has_display() and "WAYLAND_DISPLAY" not in os.environ else {})
    )
    from pitchload_desktop.shell.start import run

    return run(folder, demo=demo)
