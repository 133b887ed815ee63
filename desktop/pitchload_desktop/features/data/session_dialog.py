"""Typing a session, and correcting, reassigning or excluding one."""

from collections.abc import Callable
from datetime import date
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from pitchload_desktop.features.history.dialog import history_button
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.form import Form, number_box, number_text, typed_number
from pitchload_desktop.ui.parts import button, choice, label
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.text import day_text
from pitchload_engine.edits.limits import HIGHEST

_TYPES = {"training": "Training", "match": "Match", "rehab": "Rehab"}
_ESTIMATED = (
    "Estimated from their distance and usual pace: type the real minutes if you know them. "
)
_TYPED = ("minutes", "rpe", "distance_m", "hsr_m")


class NewSessionDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, player_id: int, day: date) -> None:
        super().__init__(parent, workspace, "Type a session")
        self.player = choice(
            {player.id: player.name for player in workspace.records.players.values()}, player_id
        )
        self.day, self.kind = (
            DayBox(day),
            choice(
                _TYPES,
                "match" if day in workspace.records.teams.fixtures_of(player_id or 0) else None,
            ),
        )
        self.boxes = {
            key: number_box(None, "" if key == "minutes" else "Not known") for key in _TYPED
        }
        self.add("player", "Player", self.player)
        self.add("day", "Date", self.day)
        self.add("session_type", "Type", self.kind)
        for key, box in self.boxes.items():
            self.add(key, wording.with_unit(METRICS[key]), box)
        self.boxes["minutes"].setFocus()

    def edit(self) -> Callable[[Club], Any]:
        values = {key: typed_number(box, key, HIGHEST[key]) for key, box in self.boxes.items()}
        player_id, day, kind = self.player.currentData(), self.day.day(), self.kind.currentData()
        return lambda club: club.edits.type_session(player_id, day, session_type=kind, **values)


class SessionDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, readings: tuple[int, ...]) -> None:
        super().__init__(parent, workspace, "Correct the session")
        self._readings, sessions = readings, workspace.records.sessions
        session = sessions[sessions["record"].isin(readings)].iloc[0]
        self.player = choice(
            {player.id: player.name for player in workspace.records.players.values()},
            session["player_id"],
        )
        self.kind = choice(
            {None: "As the files say", **_TYPES},
            session["session_type"] if session["type_from"] == "typed" else None,
        )
        is_estimated = bool(session["played_from"] == "estimated")
        self.minutes = (
            number_box(session["played_minutes"], "As the files say")
            if session["played_from"] == "typed"
            else number_box(None, "≈ " * is_estimated + number_text(session["played_minutes"]))
        )
        self.add("session", "Date", label(day_text(date.fromordinal(session["day"]))))
        self.add("player", "Worn by", self.player)
        self.add("session_type", "Type", self.kind)
        self.add(
            "played_minutes",
            "Minutes played",
            self.minutes,
            _ESTIMATED * is_estimated
            + "Corrections stay when the file is imported again. The Edit menu can undo them.",
        )
        measures = (*METRICS, *workspace.records.own_measures)
        self.boxes = {key: number_box(session[key], "Not known") for key in measures}
        self._shown = {key: box.text() for key, box in self.boxes.items()}
        figures = QGridLayout()
        for place, (key, box) in enumerate(self.boxes.items()):
            box.setFixedWidth(90)
            title = "Minutes recorded" if key == "minutes" else wording.with_unit(METRICS[key])
            side, line = divmod(place, (len(self.boxes) + 1) // 2)
            figures.addWidget(label(title), line, 2 * side)
            figures.addWidget(box, line, 2 * side + 1)
        self.add("figures", "Figures", figures, "Empty a figure to go back to what the files say.")
        self.buttons.insertWidget(0, history_button(self, workspace, ("sessions", readings)))
        self.buttons.insertWidget(
            0,
            button(
                "Exclude",
                lambda: self.submit(
                    lambda club: club.edits.correct_session(readings, excluded=True)
                ),
            ),
        )

    def _changed_figures(self) -> dict[str, float | None]:
        """Only these become corrections, so a new export can still change the others."""
        changed = {key: box for key, box in self.boxes.items() if box.text() != self._shown[key]}
        figures = {}
        for key, box in changed.items():
            try:
                figures[key] = typed_number(box, key, METRICS[key].highest)
            except FieldError as error:
                box.setFocus()
                raise FieldError("figures", f"{METRICS[key].label}: {error}") from None
        return figures

    def edit(self) -> Callable[[Club], Any]:
        figures = self._changed_figures()
        figures["played_minutes"] = typed_number(
            self.minutes, "played_minutes", HIGHEST["played_minutes"]
        )
        readings, player_id, kind = (
            self._readings,
            self.player.currentData(),
            self.kind.currentData(),
        )
        return lambda club: club.edits.correct_session(
            readings, player_id, session_type=kind, excluded=False, **figures
        )
