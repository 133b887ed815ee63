"""Adding or correcting an injury."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from pitchload_desktop.dialogs.form import Form, text_box, typed_number
from pitchload_desktop.widgets.day_box import DayBox
from pitchload_desktop.widgets.parts import button, choice, confirm, row
from pitchload_desktop.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import BODY_AREAS, MECHANISMS, SIDES, Injury


def _coded(options: tuple[str, ...], chosen: str | None) -> QComboBox:
    return choice(
        {None: "Not coded", **{option: option.capitalize() for option in options}}, chosen
    )


class InjuryDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        player_id: int | None,
        record: int | None = None,
    ) -> None:
        super().__init__(
            parent, workspace, "Add an injury" if record is None else "Correct the injury"
        )
        day = min(workspace.briefing.day, workspace.club.today())
        stored = {injury.record: injury for injury in workspace.records.injuries}
        self._injury = injury = stored.get(record) or Injury(player_id or 0, day)
        self.player = choice(
            {None: "Choose a player", **{p.id: p.name for p in workspace.records.players.values()}},
            injury.player_id,
        )
        self.player.setEnabled(record is None)
        self.onset, self.back = (
            DayBox(injury.injury_date),
            DayBox(injury.return_date or max(day, injury.injury_date)),
        )
        self.is_back = QCheckBox("Back in full training on")
        self.is_back.toggled.connect(self.back.setEnabled)
        self.back.setEnabled(False)
        self.is_back.setChecked(injury.return_date is not None)
        self.area, self.side = _coded(BODY_AREAS, injury.body_area), _coded(SIDES, injury.side)
        self.mechanism = _coded(MECHANISMS, injury.mechanism)
        self.during = choice(
            {None: "That day's session", "match": "A match", "training": "Training"},
            injury.session_type,
        )
        self.diagnosis = text_box(injury.diagnosis)
        self.add("player", "Player", self.player)
        self.add("injury_date", "Injured on", self.onset)
        self.add("return_date", "Return", row(self.is_back, self.back, grow=self.back))
        self.add("body_area", "Body area", self.area)
        self.add("side", "Side", self.side)
        self.add(
            "mechanism",
            "Mechanism",
            self.mechanism,
            "An injury counts as non-contact unless it is coded as contact.",
        )
        self.add("session_type", "During", self.during)
        self.add("diagnosis", "Diagnosis", self.diagnosis)
        self.minute = text_box(
            "" if injury.trace_minute is None else f"{injury.trace_minute:g}", "Not known"
        )
        if workspace.records.traces:
            self.add(
                "trace_minute",
                "Minute of the trace",
                self.minute,
                "As on the Movement page's time axis.",
            )
        if record is not None:
            self.buttons.insertWidget(
                0,
                button(
                    "Delete…",
                    lambda: confirm(
                        self,
                        "Delete this injury from the records?",
                        "Delete",
                        lambda: self.submit(lambda club: club.delete_injury(record)),
                    ),
                ),
            )

    def edit(self) -> Callable[[Club], Any]:
        if self.player.currentData() is None:
            raise FieldError("player", "Choose the player.")
        injury = replace(
            self._injury,
            player_id=self.player.currentData(),
            injury_date=self.onset.day(),
            return_date=self.back.day() if self.is_back.isChecked() else None,
            body_area=self.area.currentData(),
            side=self.side.currentData(),
            mechanism=self.mechanism.currentData(),
            session_type=self.during.currentData(),
            diagnosis=self.diagnosis.text().strip() or None,
            trace_minute=typed_number(self.minute, "trace_minute", 720),
        )
        return lambda club: club.save_injury(injury)
