"""A date field whose spelling cannot be taken the wrong way round."""

from datetime import date

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QCheckBox, QDateEdit, QWidget

from pitchload_desktop.widgets.parts import row
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY


def _qt(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)


class DayBox(QDateEdit):
    def __init__(self, day: date) -> None:
        super().__init__()
        self.setDisplayFormat("d MMM yyyy")
        self.setCalendarPopup(True)
        self.setKeyboardTracking(False)
        self.setDateRange(_qt(FIRST_DAY), _qt(LAST_DAY))
        self.calendarWidget().setFirstDayOfWeek(Qt.DayOfWeek.Monday)
        self.set_day(day)

    def day(self) -> date:
        self.interpretText()
        return date(self.date().year(), self.date().month(), self.date().day())

    def set_day(self, day: date) -> None:
        self.setDate(_qt(day))

    def end_at(self, day: date) -> None:
        self.setMaximumDate(_qt(day))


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
