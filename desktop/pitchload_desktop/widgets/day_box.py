"""A date field whose spelling cannot be taken the wrong way round."""

from datetime import date

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QDateEdit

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
