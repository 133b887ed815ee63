"""Colours for the light and dark windows and for paper.

Every scale runs steadily from light to dark (the reverse in the dark theme), so it reads in
greyscale and to colour-blind eyes.
"""

from dataclasses import dataclass, replace
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

FAMILIES = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]


@dataclass(frozen=True)
class Theme:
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
    "#f3f5f7", "#ffffff", "#17212b", "#5a6673", "#d9dfe5", "#14607f", "#ffffff", "#d7e9f2", "#a8400e", "#cfd4da", "#e9ebee",
    ("#faf5ea", "#f8dfb0", "#e8923f", "#8f2f0b"),
    ("#e3eff7", "#b5d4e8", "#76acd1", "#3779aa", "#143f68"),
    ("#f0edf6", "#d6cfe8", "#b0a3d3", "#7f6bb4", "#452d82"),
)  # fmt: skip
DARK = Theme(
    "#13181e", "#1c232b", "#e7ecf1", "#9ba8b5", "#323c47", "#6cc0e5", "#0c1a22", "#22394a", "#ffab6b", "#48515c", "#2d353e",
    ("#2b2c2d", "#614a2a", "#c9772c", "#ffd29e"),
    ("#233443", "#29506f", "#3676a3", "#66a9d4", "#bfe2f7"),
    ("#2c2a3b", "#433c66", "#6659a0", "#9b8bd4", "#dcd3fa"),
)  # fmt: skip
PAPER = replace(LIGHT, background="#ffffff", muted="#4d5762", line="#c4cbd2")

_SHEET = Template("""
QWidget { font-size: 13px; }
QFrame#card { background: $card; border: 1px solid $line; border-radius: 8px; }
QFrame#side, QFrame#bar { background: $card; }
QFrame#side { border-right: 1px solid $line; }
QFrame#bar { border-bottom: 1px solid $line; }
QScrollArea, QScrollArea > QWidget > QWidget#clear { background: transparent; border: none; }
QLabel[role=title] { font-size: 19px; font-weight: 600; }
QLabel[role=figure] { font-size: 32px; font-weight: 600; }
QLabel[role=heading] { font-size: 14px; font-weight: 600; }
QLabel[role=strong] { font-weight: 600; }
QLabel[role=muted] { color: $muted; }
QLabel[role=small] { color: $muted; font-size: 11px; }
QLabel[role=alert] { color: $alert; font-weight: 600; }
QPushButton { background: $card; border: 1px solid $line; border-radius: 6px; padding: 5px 12px; }
QPushButton:hover, QPushButton:checked { background: $wash; }
QPushButton:focus, QPushButton:checked { border-color: $accent; }
QPushButton:disabled { color: $muted; background: $background; }
QPushButton::menu-indicator { width: 0; }
QPushButton[role=primary]:enabled { background: $accent; color: $on_accent; border-color: $accent; font-weight: 600; }
QPushButton[role=page] { border: none; text-align: left; padding: 9px 12px; font-size: 14px; }
QPushButton[role=page]:checked { color: $accent; font-weight: 600; }
QPushButton[role=link] { border: none; background: transparent; padding: 0; text-align: left; color: $accent; font-weight: 600; }
QPushButton[role=link]:hover, QPushButton[role=link]:focus { text-decoration: underline; }
QComboBox, QAbstractSpinBox, QLineEdit { min-height: 24px; }
QTableView, QListWidget { background: $card; border: 1px solid $line; selection-background-color: $wash; selection-color: $text; }
QTableView::item { padding: 0 4px; }
QFrame#card QTableView, QFrame#card QListWidget { border: none; }
QHeaderView::section { background: $card; color: $muted; border: none; border-bottom: 1px solid $line; padding: 3px 6px; font-size: 12px; }
QToolTip { background: $card; color: $text; border: 1px solid $line; padding: 4px; }
""")


def font(size: int, *, bold: bool = False) -> QFont:
    """Sized in pixels, which scale with the painter whatever the device's resolution."""
    found = QFont(FAMILIES)
    found.setPixelSize(size)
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
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme.muted))
    app.setPalette(palette)
    app.setStyleSheet(_SHEET.substitute(vars(theme)))
