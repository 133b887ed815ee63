"""The club's settings."""

import calendar
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QWidget

from pitchload_desktop.ui.form import Form, text_box, typed_day
from pitchload_desktop.ui.parts import button, choice, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.metrics import LOADS, METRICS
from pitchload_engine.domain.settings import ACWR_METHODS, PAPERS, PARSERS, SPORTS, iso_day

# Key -> (title, its options or a hint, a note)
_FIELDS: dict[str, tuple[str, dict[Any, str] | str, str]] = {
    "name": ("Club name", "Printed on reports", ""),
    "sport": ("Sport", {sport: sport.replace("-", " ").capitalize() for sport in SPORTS}, ""),
    "sex": ("Squad", {"male": "Men", "female": "Women"}, ""),
    "match_minutes": ("Match length (minutes)", "The sport's usual", ""),
    "injury_log_from": ("Injury log covers from", "The first injury, or a date", ""),
    "injury_log_to": (
        "Injury log covers to",
        "Today, or a date",
        "Estimates learn only from the period that the log covers.",
    ),
    "load_metric": (
        "Main load measure",
        {None: "The best available", **{key: METRICS[key].label for key in LOADS}},
        "",
    ),
    "acwr_method": (
        "ACWR method",
        {key: name[0].upper() + name[1:] for key, name in ACWR_METHODS.items()},
        "",
    ),
    "match_value": (
        "A match is worth",
        "",
        "How many training days you would give up to have a player for one match.",
    ),
    "certainty": (
        "Certainty to advise rest",
        "",
        "From 0 to 1: how sure it must be that rest saves more than it costs.",
    ),
    "concussion_days": (
        "Concussion: no match before day",
        "",
        "The day of the injury is day 0. Follow your governing body's rule.",
    ),
    "concussion_symptom_free_days": ("Days free of symptoms before contact", "", ""),
    "season_start": (
        "Season starts in",
        {month: calendar.month_name[month] for month in range(1, 13)},
        "",
    ),
    "backup_folder": ("Copy backups to", "A second folder, such as a USB drive", ""),
    "paper": ("Paper", PAPERS, ""),
}


class SettingsDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Club settings")
        # Wide and close, so that Save is in view on a screen of 768 pixels.
        self.setMinimumWidth(760)
        self._rows.setVerticalSpacing(3)
        self.editors: dict[str, QComboBox | QLineEdit] = {}
        for key, (title, options, note) in _FIELDS.items():
            value = getattr(workspace.records.settings, key)
            text = "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
            self.editors[key] = (
                choice(options, value) if isinstance(options, dict) else text_box(text, options)
            )
            self.add(key, title, self.editors[key], note)
        self._crest: dict[str, str] = {}
        self._crest_name = label("Set" if workspace.records.settings.crest else "None", "muted")
        self.add(
            "crest",
            "Crest on reports",
            row(
                self._crest_name,
                None,
                button("Choose…", self._choose_crest),
                button("Remove", lambda: self.set_crest("")),
            ),
        )

    def _choose_crest(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "Crest", "", "Pictures (*.png *.jpg *.jpeg)")[
            0
        ]:
            self.set_crest(path)

    def set_crest(self, path: str) -> None:
        self._crest = {"crest": path}
        self._crest_name.setText(Path(path).name[:30] or "None")

    def edit(self) -> Callable[[Club], Any]:
        texts = {
            key: box.text() if isinstance(box, QLineEdit) else str(box.currentData() or "")
            for key, box in self.editors.items()
        }
        for key, box in self.editors.items():
            if PARSERS[key] is iso_day and isinstance(box, QLineEdit):
                texts[key] = typed_day(box, key)
        if texts["backup_folder"] == self.workspace.records.settings.backup_folder:
            del texts["backup_folder"]  # Its drive need not be plugged in just now.
        texts |= self._crest
        return lambda club: club.edits.set(texts)
