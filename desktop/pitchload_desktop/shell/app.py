"""The Qt application."""

import sys
from functools import cache

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import pitchload_resources
from pitchload_desktop.ui import theme


@cache
def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName("Pitchload")
    app.setWindowIcon(QIcon(str(pitchload_resources.ROOT / "icon.png")))
    app.setStyle("Fusion")
    app.setFont(theme.font(13))
    return app
