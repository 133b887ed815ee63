"""A date field that takes any spelling of one day, and refuses the rest beside the field."""

from datetime import date, timedelta

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCalendarWidget, QCheckBox, QLineEdit, QWidget

from pitchload_desktop.ui.parts import button, label, row
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.text import day_text

_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


def _qt(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


class DayBox(QWidget):
    """Qt's own date field takes typing a section at a time, and so can end on another day."""

    dateChanged = Signal()
    refusal_changed = Signal()

    def __init__(self, day: date) -> None:
        super().__init__()
        self._day, self._last = day, LAST_DAY
        self.text, self.refusal = QLineEdit(day_text(day)), label(role="alert", wrap=True)
        self.text.setFixedWidth(104)
        self.refusal.setFixedWidth(180)
        self.shows_refusal = True
        """A form shows it instead, in a row of its own."""
        self.text.editingFinished.connect(self.accepts)
        self.setFocusProxy(self.text)
        self.refusal.hide()
        self._calendar: QCalendarWidget | None = None
        opener = button("▾", self._open_calendar, "calendar")
        opener.setFixedWidth(22)
        opener.setAccessibleName("Calendar")
        opener.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(self.text, opener, self.refusal, spacing=3)
        layout.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setLayout(layout)

    def accepts(self) -> bool:
        """Takes up what is typed, or says why not. Ask this before acting on `day`."""
        from pitchload_desktop.ui.typed_dates import read_day  # The first screen reads no date.

        typed = self.text.text()
        try:
            day = self._day if typed == day_text(self._day) else read_day(typed)
        except ValueError as error:
            return self._refuse(str(error))
        if not FIRST_DAY <= day <= self._last:
            return self._refuse(f"Give a day from {FIRST_DAY.year} to {day_text(self._last)}.")
        self._take(day)
        return True

    def day(self) -> date:
        """The last day accepted. A `Form` does not save while any of its boxes is refused."""
        self.accepts()
        return self._day

    def set_day(self, day: date) -> None:
        is_being_typed = self.text.hasFocus() and self.text.isModified()
        if day != self._day or not is_being_typed:
            self._take(day)

    def end_at(self, day: date) -> None:
        self._last = day
        if self._day > day:
            self._take(day)

    def setAccessibleName(self, name: str) -> None:
        self.text.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS:
            super().keyPressEvent(event)
        elif self.accepts():
            self._take(min(max(self._day + timedelta(_STEPS[event.key()]), FIRST_DAY), self._last))

    def _refuse(self, why: str) -> bool:
        self._say(why)
        return False

    def _say(self, refusal: str) -> None:
        self.refusal.setText(refusal)
        self.refusal.setVisible(self.shows_refusal and bool(refusal))
        self.refusal_changed.emit()

    def _take(self, day: date) -> None:
        is_new, self._day = day != self._day, day
        if self.text.text() != day_text(day):
            self.text.setText(day_text(day))
        self.text.setModified(False)
        if self.refusal.text():
            self._say("")
        if is_new:
            self.dateChanged.emit()

    def _open_calendar(self) -> None:
        if self._calendar is None:
            self._calendar = QCalendarWidget(self, firstDayOfWeek=Qt.DayOfWeek.Monday)
            self._calendar.setWindowFlags(Qt.WindowType.Popup)
            self._calendar.clicked.connect(self._pick)
            self._calendar.activated.connect(self._pick)
        calendar, screen = self._calendar, self.screen().availableGeometry()
        calendar.setDateRange(_qt(FIRST_DAY), _qt(self._last))
        calendar.setSelectedDate(_qt(self.day()))
        corner, size = self.text.mapToGlobal(self.text.rect().bottomLeft()), calendar.sizeHint()
        calendar.move(
            min(corner.x(), screen.right() - size.width()),
            min(corner.y(), screen.bottom() - size.height()),
        )
        calendar.show()
        calendar.setFocus()

    def _pick(self, day: QDate) -> None:
        if self._calendar:
            self._calendar.hide()
        self._take(date(day.year(), day.month(), day.day()))


class OptionalDay(QWidget):
    """A day that counts only while its box is ticked."""

    def __init__(self, text: str, day: date | None, otherwise: date) -> None:
        super().__init__()
        self.tick, self.box = QCheckBox(text), DayBox(day or otherwise)
        self.box.setEnabled(False)
        self.tick.toggled.connect(self.box.setEnabled)
        self.tick.setChecked(day is not None)
        self.setLayout(row(self.tick, self.box, grow=self.box))

    def day(self) -> date | None:
        return self.box.day() if self.tick.isChecked() else None

    def set_day(self, day: date) -> None:
        self.tick.setChecked(True)
        self.box.set_day(day)
