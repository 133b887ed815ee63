"""Correcting a session's type or the minutes played."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QWidget

from pitchload_desktop.dialogs.form import Form, text_box, typed_number
from pitchload_desktop.widgets.parts import choice, label
from pitchload_desktop.widgets.table import shown
from pitchload_desktop.workspace import Workspace
from pitchload_engine.club import Club


class SessionDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        records: tuple[int, ...],
        session: "pd.Series[Any]",
    ) -> None:
        super().__init__(parent, workspace, "Correct the session")
        self._records = records
        typed_type, typed_minutes = (
            session["type_from"] == "typed",
            session["played_from"] == "typed",
        )
        self.kind = choice(
            {None: "As the files say", "match": "Match", "training": "Training", "rehab": "Rehab"},
            session["session_type"] if typed_type else None,
        )
        self.minutes = text_box(
            shown(session["played_minutes"]) if typed_minutes else "",
            "As the files say" if typed_minutes else shown(session["played_minutes"]),
        )
        self.add("session", "Session", label(f"{session['player']}, {shown(session['date'])}"))
        self.add("session_type", "Type", self.kind)
        self.add(
            "played_minutes",
            "Minutes played",
            self.minutes,
            "Corrections stay when the file is imported again.",
        )

    def edit(self) -> Callable[[Club], Any]:
        minutes = typed_number(self.minutes, "played_minutes", 720)
        records, kind = self._records, self.kind.currentData()
        return lambda club: club.correct_session(records, kind, minutes)
