"""Setting the club's speed zones, and the periods to leave out of a day's traces."""

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.form import Edit, Form, text_box
from pitchload_desktop.ui.parts import label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.movement import TraceView
from pitchload_engine.domain.settings import zones_text
from pitchload_engine.domain.text import day_text
from pitchload_engine.domain.trace_entries import Period

_ZONES = ("Jogging", "Running", "High-speed running", "Sprinting")
_SPARE_PERIODS = 3


class ZonesDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Speed zones")
        settings, traces = workspace.records.settings, workspace.records.traces
        since = (
            settings.speed_zones[-1][0]
            if settings.speed_zones
            else traces[0].day
            if traces
            else workspace.briefing.day
        )
        self.since = DayBox(since)
        self.add(
            "since",
            "From",
            self.since,
            "Traces from before this day keep their zones. Vendors' summaries keep the vendor's.",
        )
        self.limits = [
            QDoubleSpinBox(minimum=1, maximum=45, decimals=1, value=limit, suffix=" km/h")
            for limit in settings.zones_on(since)
        ]
        for name, box in zip(_ZONES, self.limits, strict=True):
            self.add("speed_zones" if box is self.limits[-1] else name, f"{name} from", box)

    def edit(self) -> Edit:
        zones = dict(self.workspace.records.settings.speed_zones) | {
            self.since.day(): tuple(box.value() for box in self.limits)
        }
        return lambda club: club.edits.set({"speed_zones": zones_text(tuple(zones.items()))})


class PeriodsDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, view: TraceView) -> None:
        super().__init__(parent, workspace, "Leave periods out")
        self._entry, self.periods = view.entry, []
        told = (
            f"For every trace of {day_text(view.entry.day)}, in minutes on this trace's axis. "
            "They are left out of bouts, spikes and profiles, but still count as load. "
            "With none, a match's half-time is found by itself."
        )
        self.add("about", "", label(told, "muted", wrap=True))
        listed = [*view.left_out, *[("", 0.0, 0.0)] * _SPARE_PERIODS]
        for number, (name, *span) in enumerate(listed, 1):
            start, end = (
                QDoubleSpinBox(minimum=-1440, maximum=1440, decimals=1, value=minute)
                for minute in span
            )
            self.periods.append((text_box(name, "Its name, or empty for none"), start, end))
            self.add(
                "periods" if number == len(listed) else str(number),
                "",
                row(self.periods[-1][0], label("from"), start, label("to"), end),
            )

    def edit(self) -> Edit:
        day, zero = self._entry.day, self._entry.start_min or 0
        periods = [
            Period(day, name.text().strip(), zero + start.value(), zero + end.value())
            for name, start, end in self.periods
            if name.text().strip()
        ]
        return lambda club: club.edits.leave_out(day, periods)
