"""Adding or correcting an injury, and recording the return from one."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from pitchload_desktop.features.history.dialog import history_button
from pitchload_desktop.features.injuries.diagnosis_box import DiagnosisBox
from pitchload_desktop.ui.day_box import DayBox, OptionalDay
from pitchload_desktop.ui.form import Edit, Form, text_box, typed_number
from pitchload_desktop.ui.parts import button, choice, confirm, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.concussion import stand_down
from pitchload_engine.domain.diagnoses import recognise
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import (
    BODY_AREAS,
    MECHANISMS,
    ONSETS,
    SIDES,
    TISSUES,
    Injury,
    index_injury,
)
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text


def _coded(options: tuple[str, ...], chosen: str | None) -> QComboBox:
    return choice(
        {None: "Not coded", **{option: option.capitalize() for option in options}}, chosen
    )


def _read_as(injury: Injury, settings: Settings) -> str:
    if held := stand_down(injury, settings):
        return held.text
    if named := recognise(injury.diagnosis, injury.body_area):
        return f"Counted as: {named.label}"
    return (
        "Not in the list. Your own words are kept."
        if injury.diagnosis
        else "It can wait until it is known."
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
        self.day = DayBox(injury.injury_date)
        self.back = OptionalDay(
            "Back in full training on", injury.return_date, max(day, injury.injury_date)
        )
        self.expected = OptionalDay(
            "Expected back on", injury.expected_return, max(day, injury.injury_date)
        )
        self.back.tick.toggled.connect(self._offer_expected)
        self.complaint = QCheckBox("No time lost")
        self.complaint.toggled.connect(self.back.setDisabled)
        self.complaint.toggled.connect(self._offer_expected)
        self.complaint.setChecked(injury.return_date == injury.injury_date)
        self._offer_expected()
        self.tissue, self.onset = _coded(TISSUES, injury.tissue), _coded(ONSETS, injury.onset)
        self.recurrence = choice({None: "", True: "Yes", False: "No"}, injury.is_recurrence)
        self.area, self.side = _coded(BODY_AREAS, injury.body_area), _coded(SIDES, injury.side)
        self.mechanism = _coded(MECHANISMS, injury.mechanism)
        self.during = choice(
            {None: "That day's session", "match": "A match", "training": "Training"},
            injury.session_type,
        )
        self.diagnosis, self._read_as = (
            DiagnosisBox(injury.diagnosis),
            label(role="small"),
        )
        self._named = recognise(injury.diagnosis, injury.body_area)
        self.add("player", "Player", self.player)
        self.add("diagnosis", "Diagnosis", self.diagnosis)
        self.add("read_as", "", self._read_as)
        self.add("injury_date", "Injured on", row(self.day, self.complaint, grow=self.day))
        self.add("return_date", "Return", self.back)
        self.add(
            "expected_return",
            "",
            self.expected,
            "A day after today is only expected: they stay out until you record the return.",
        )
        self.add("body_area", "Body area and side", row(self.area, self.side))
        self.add("tissue", "Tissue and onset", row(self.tissue, self.onset))
        self.add(
            "mechanism",
            "Mechanism",
            self.mechanism,
            "Only the player and the date are needed now. "
            "Risk counts an injury as non-contact unless it is coded as contact.",
        )
        self.add("session_type", "During", self.during)
        self.add("recurrence", "Recurrence", self.recurrence)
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
        for box in (self.player, self.area, self.side, self.tissue):
            box.currentIndexChanged.connect(self._suggest)
        self.day.dateChanged.connect(self._suggest)
        self.diagnosis.textChanged.connect(self._code)
        self.setMinimumWidth(520)
        self._suggest()
        if injury.player_id:
            self.diagnosis.setFocus()
        if record is not None:
            self.buttons.insertWidget(0, history_button(self, workspace, ("injuries", (record,))))
            self.buttons.insertWidget(
                0,
                button(
                    "Delete…",
                    lambda: confirm(
                        self,
                        "Delete this injury from the records, with its case file?",
                        "Delete",
                        lambda: self.submit(lambda club: club.edits.delete_injury(record)),
                    ),
                ),
            )

    def _offer_expected(self) -> None:
        self.expected.setDisabled(self.back.tick.isChecked() or self.complaint.isChecked())

    def _typed(self) -> Injury:
        return replace(
            self._injury,
            player_id=self.player.currentData(),
            injury_date=self.day.day(),
            return_date=self.day.day() if self.complaint.isChecked() else self.back.day(),
            expected_return=self.expected.day(),
            body_area=self.area.currentData(),
            side=self.side.currentData(),
            tissue=self.tissue.currentData(),
            onset=self.onset.currentData(),
            mechanism=self.mechanism.currentData(),
            session_type=self.during.currentData(),
            is_recurrence=self.recurrence.currentData(),
            diagnosis=self.diagnosis.text().strip() or None,
        )

    def _code(self) -> None:
        """The body area and tissue follow the diagnosis, unless a person has chosen others."""
        before, self._named = self._named, recognise(self.diagnosis.text())
        for box, field in ((self.area, "body_area"), (self.tissue, "tissue")):
            if box.currentData() in (None, getattr(before, field, None)) and before != self._named:
                box.setCurrentIndex(max(box.findData(getattr(self._named, field, None)), 0))
        self._suggest()

    def _suggest(self) -> None:
        injury, records = self._typed(), self.workspace.records
        self._read_as.setText(_read_as(injury, records.settings))
        earlier = index_injury(
            injury, [other for other in records.injuries if other.record != injury.record]
        )
        self.recurrence.setItemText(
            0,
            f"Suggested: yes, of the {earlier.label} of {day_text(earlier.injury_date)}"
            if earlier
            else "Suggested: no",
        )
        sessions = records.sessions[records.sessions["day"] == injury.injury_date.toordinal()]
        kinds = set(sessions.loc[sessions["player_id"] == injury.player_id, "session_type"])
        self.during.setItemText(
            0,
            "That day's session"
            + (": a match" if "match" in kinds else ": training" if kinds else ""),
        )

    def edit(self) -> Edit:
        if self.player.currentData() is None:
            raise FieldError("player", "Choose the player.")
        injury = replace(self._typed(), trace_minute=typed_number(self.minute, "trace_minute", 720))
        return lambda club: club.edits.save_injury(injury)


class ReturnDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, injury: Injury) -> None:
        super().__init__(parent, workspace, "Record the return")
        self._injury = injury
        self.day = DayBox(
            max(min(workspace.briefing.day, workspace.club.today()), injury.injury_date)
        )
        name = workspace.records.players[injury.player_id].name
        told = f"{name}: {injury.label} of {day_text(injury.injury_date)}."
        if injury.expected_return:
            told += f" Expected back on {day_text(injury.expected_return)}."
        if held := stand_down(injury, workspace.records.settings):
            told += f" {held.text}, whatever return is recorded."
        self.add("injury_date", "Injury", label(told, wrap=True))
        self.add("return_date", "Back in full training on", self.day)

    def edit(self) -> Edit:
        injury = replace(self._injury, return_date=self.day.day())
        if self.day.day() > self.workspace.club.today():
            raise FieldError("return_date", "A return cannot be recorded ahead of the day.")
        return lambda club: club.edits.save_injury(injury)


def open_case(workspace: Workspace, player_id: int) -> Injury | None:
    """The player's earliest injury that awaits its return."""
    return next(
        (
            injury
            for injury in workspace.records.injuries
            if injury.player_id == player_id and injury.tracks_return and not injury.return_date
        ),
        None,
    )
