"""Colours for the light and dark windows and for paper.

Every scale runs steadily from light to dark (the reverse in the dark theme), so it reads in
greyscale and to colour-blind eyes.
"""

from functools import cache
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

import pitchload_resources
from pitchload_engine.domain.structs import replace

FAMILIES = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]


class Theme(Struct, frozen=True):
    background: str
    card: str
    text: str
    muted: str
    line: str
    accent: str
    on_accent: str
    wash: str
    alert: str
    out: str
    shade: str
    risk: tuple[str, ...]
    load: tuple[str, ...]
    ratio: tuple[str, ...]


LIGHT = Theme(
    background="#f3f5f7", card="#ffffff", text="#17212b", muted="#5a6673", line="#d9dfe5",
    accent="#14607f", on_accent="#ffffff", wash="#d7e9f2", alert="#a8400e",
    out="#cfd4da", shade="#e9ebee",
    risk=("#faf5ea", "#f8dfb0", "#e8923f", "#8f2f0b"),
    load=("#e3eff7", "#b5d4e8", "#76acd1", "#3779aa", "#143f68"),
    ratio=("#f0edf6", "#d6cfe8", "#b0a3d3", "#7f6bb4", "#452d82"),
)  # fmt: skip
DARK = Theme(
    background="#13181e", card="#1c232b", text="#e7ecf1", muted="#9ba8b5", line="#323c47",
    accent="#6cc0e5", on_accent="#0c1a22", wash="#22394a", alert="#ffab6b",
    out="#48515c", shade="#2d353e",
    risk=("#2b2c2d", "#614a2a", "#c9772c", "#ffd29e"),
    load=("#233443", "#29506f", "#3676a3", "#66a9d4", "#bfe2f7"),
    ratio=("#2c2a3b", "#433c66", "#6659a0", "#9b8bd4", "#dcd3fa"),
)  # fmt: skip
PAPER = replace(LIGHT, background="#ffffff", muted="#4d5762", line="#c4cbd2")


def font(size: int, *, bold: bool = False) -> QFont:
    """Sized in pixels, which scale with the painter whatever the device's resolution."""
    return QFont(_font(size, bold))


@cache
def _font(size: int, bold: bool) -> QFont:
    found = QFont(FAMILIES)
    found.setPixelSize(size)
    # These would turn a typed "->" into an arrow, and "fi" into a sign that a PDF search misses.
    for joining in ("calt", "liga", "clig"):
        found.setFeature(QFont.Tag(joining), 0)
    found.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return found


def current() -> Theme:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply(app: QApplication, choice: str) -> None:
    """`choice` is `light`, `dark` or `system`."""
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    palette, role = QPalette(QColor(theme.card), QColor(theme.background)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Base, role.Button, role.ToolTipBase), theme.card),
        ((role.AlternateBase,), theme.background),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.muted),
    ):
        for painted in roles:
            palette.setColor(painted, QColor(colour))
    for painted in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, painted, QColor(theme.muted))
    app.setPalette(palette)
    sheet = (pitchload_resources.ROOT / "style.qss").read_text(encoding="utf-8")
    app.setStyleSheet(Template(sheet).substitute(asdict(theme)))
