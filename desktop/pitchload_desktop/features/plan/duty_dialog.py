"""Recording a player's international duty."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from PySide6.QtWidgets import QSpinBox, QWidget

from pitchload_desktop.ui.day_box import DayBox
from pitchload_desktop.ui.form import Form
from pitchload_desktop.ui.parts import button, choice, offer, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.planning import Duty
from pitchload_engine.domain.text import day_text

_MOST_MATCHES = 4
_NO_MATCH = -1


class DutyDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, player_id: int | None) -> None:
        super().__init__(parent, workspace, "International duty")
        day = workspace.briefing.day
        self.player = choice(
            {player.id: player.name for player in workspace.records.players.values()}, player_id
        )
        self.spell, self.first, self.last = choice({}), DayBox(day), DayBox(day)
        self.matches = [
            (DayBox(day), QSpinBox(minimum=_NO_MATCH, maximum=130, suffix=" minutes"))
            for _ in range(_MOST_MATCHES)
        ]
        self._delete = button("Delete", self._delete_duty)
        self.buttons.insertWidget(0, self._delete)
        self.add("player", "Player", self.player)
        self.add("spell", "Spell", self.spell)
        self.add("first_day", "First day away", self.first)
        self.add("last_day", "Last day away", self.last)
        for number, (when, minutes) in enumerate(self.matches, 1):
            minutes.setSpecialValueText("No match")
            is_last = number == _MOST_MATCHES
            note = (
                "With its matches, the load while away is estimated from the club's records for "
                "that position, and marked. Without them it stays unknown."
            )
            self.add(
                "matches" if is_last else f"match {number}",
                f"Match {number}",
                row(when, minutes),
                note * is_last,
            )
        self.player.activated.connect(self._offer_spells)
        self.spell.activated.connect(self._show_spell)
        self._offer_spells()

    def _offer_spells(self) -> None:
        own = [
            duty
            for duty in self.workspace.records.duties
            if duty.player_id == self.player.currentData()
        ]
        offer(
            self.spell,
            {
                None: "A new one",
                **{duty.record: f"From {day_text(duty.first_day)}" for duty in reversed(own)},
            },
            None,
        )
        self._show_spell()

    def _show_spell(self) -> None:
        day, record = self.workspace.briefing.day, self.spell.currentData()
        duty = next(
            (duty for duty in self.workspace.records.duties if duty.record == record),
            Duty(0, day, day + timedelta(days=8)),
        )
        self._delete.setEnabled(record is not None)
        self.first.set_day(duty.first_day)
        self.last.set_day(duty.last_day)
        played = [*sorted(duty.matches.items()), *[(duty.last_day, _NO_MATCH)] * _MOST_MATCHES]
        for (when, minutes), (on, length) in zip(self.matches, played, strict=False):
            when.set_day(on)
            minutes.setValue(round(length))

    def _delete_duty(self) -> None:
        record = self.spell.currentData()
        self.submit(lambda club: club.edits.delete_duty(record))

    def edit(self) -> Callable[[Club], Any]:
        played = {
            when.day(): float(minutes.value())
            for when, minutes in self.matches
            if minutes.value() != _NO_MATCH
        }
        duty = Duty(
            self.player.currentData(),
            self.first.day(),
            self.last.day(),
            played,
            self.spell.currentData(),
        )
        return lambda club: club.edits.save_duty(duty)
