"""Labels, buttons, cards and layouts. Users' text is always plain text, never markup."""

import html
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from pitchload_desktop import errors
from pitchload_engine.domain.errors import PitchloadError

Part = QWidget | QLayout | None
"""None is stretchy space."""


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def tip(text: str) -> str:
    """Qt takes a tooltip for markup if it looks like any."""
    return f"<p style='white-space:pre'>{html.escape(text)}</p>"


def button(text: str, action: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    if action:
        made.clicked.connect(lambda: action())
    return made


def choice(options: Mapping[Any, str], chosen: object = None) -> QComboBox:
    made = QComboBox()
    made.setMaxVisibleItems(25)
    offer(made, options, chosen)
    return made


def offer(box: QComboBox, options: Mapping[Any, str], chosen: object) -> None:
    box.clear()
    for value, text in options.items():
        box.addItem(text, value)
    box.setCurrentIndex(list(options).index(chosen) if chosen in options else 0)


def _fill(
    layout: QBoxLayout, parts: tuple[Part, ...], grow: Part, spacing: int, margin: int
) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, int(part is grow))
        else:
            layout.addLayout(part, int(part is grow))


def row(*parts: Part, grow: Part = None, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, grow, spacing, margin)
    return layout


def column(*parts: Part, grow: Part = None, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, grow, spacing, margin)
    return layout


def frame(name: str, layout: QLayout) -> QFrame:
    made = QFrame()
    made.setObjectName(name)
    made.setLayout(layout)
    return made


def card(*parts: Part, grow: Part = None, spacing: int = 6) -> QFrame:
    return frame("card", column(*parts, grow=grow, spacing=spacing, margin=12))


def scroll_upright(area: QScrollArea, layout: QLayout) -> None:
    """Gives `area` those contents, which scroll up and down only."""
    layout.setContentsMargins(0, 0, 6, 0)  # Clear of the scroll bar.
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    # The bar keeps its room. To decide on that, Qt would wrap the text once for each pixel of it.
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setRange(0, 0)
    bar.hide()
    bar.rangeChanged.connect(lambda _, beyond: bar.setVisible(beyond > 0))
    area.setWidget(frame("clear", layout))


class Scroller(QScrollArea):
    """Scrolls through contents that are replaced whole."""

    def __init__(self) -> None:
        super().__init__()
        self._contents = QFrame()
        self._holder = column(self._contents)
        scroll_upright(self, self._holder)

    def show_parts(self, *parts: Part, spacing: int = 6) -> None:
        layout = column(*parts, None, spacing=spacing)
        old, self._contents = self._contents, frame("clear", layout)
        self._holder.replaceWidget(old, self._contents)
        # Deleted later, since the click that asked for new contents may have come from the old.
        old.hide()
        old.deleteLater()
        self._contents.show()
        self.verticalScrollBar().setValue(0)


class Tabs(QWidget):
    """Views behind a row of buttons, each made when it is first wanted."""

    def __init__(self, makers: dict[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self._makers, self._stack = makers, QStackedWidget()
        self.views: dict[str, Any] = {}
        self._buttons = {
            title: button(title, partial(self.show_view, title), "tab") for title in makers
        }
        self.setLayout(
            column(row(*self._buttons.values(), None, spacing=2), self._stack, grow=self._stack)
        )
        self.show_view(next(iter(makers)))

    def show_view(self, title: str) -> None:
        for name, tab in self._buttons.items():
            tab.setCheckable(True)
            tab.setChecked(name == title)
        if title not in self.views:
            self.views[title] = self._makers[title]()
            self._stack.addWidget(self.views[title])
        self._stack.setCurrentWidget(self.views[title])


class Details(QWidget):
    """Statistics and models' names, folded away behind a link."""

    toggled = Signal()

    def __init__(self, title: str, *parts: Part, is_open: bool = False) -> None:
        super().__init__()
        self._title, self._body = title, frame("clear", column(*parts, spacing=8))
        self.link = button("", lambda: self.set_open(not self.is_open), "link")
        self.setLayout(column(row(self.link, None), self._body))
        self.set_open(is_open)

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self.link.setText(f"{'▾' if is_open else '▸'} Details: {self._title}")
        self._body.setVisible(is_open)
        self.toggled.emit()


def figure(value: str, caption: str) -> QVBoxLayout:
    """A large number over what it counts."""
    return column(label(value, "title"), label(caption, "muted"), None, spacing=0)


def scrolling(*parts: Part) -> QVBoxLayout:
    """A page of cards that is taller than the window."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(frame("clear", column(*parts, None, margin=12, spacing=12)))
    return column(area)


def _message(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Pitchload", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_error(parent: QWidget, error: BaseException) -> None:
    box = _message(parent, QMessageBox.Icon.Warning, str(error))
    if not isinstance(error, PitchloadError):
        box.setText(errors.log(error))
        box.setDetailedText("".join(traceback.format_exception(error)))
    box.open()


def tell(parent: QWidget, text: str) -> None:
    _message(parent, QMessageBox.Icon.Information, text.strip()).open()


def confirm(parent: QWidget, question: str, verb: str, action: Callable[[], object]) -> None:
    box = _message(parent, QMessageBox.Icon.Question, question)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()
