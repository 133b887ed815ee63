"""Putting many players at once in a team or a group."""

from datetime import date

import pandas as pd
from PySide6.QtWidgets import QLineEdit, QWidget

from pitchload_desktop.ui.form import Edit, Form, text_box, typed_day
from pitchload_desktop.ui.parts import button, choice, column, label, row
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.teams import GOALKEEPERS, Grouping
from pitchload_engine.domain.text import count, day_text, fold

_ACTIONS = {
    "Put them in the team": (Grouping.TEAM, True),
    "Add them to the group": (Grouping.GROUP, True),
    "Take them out of the group": (Grouping.GROUP, False),
    "Let the files say their team": (Grouping.TEAM, False),
}
_USUAL_NAMES = {Grouping.TEAM: ("First team", "Under-21s"), Grouping.GROUP: (GOALKEEPERS,)}


def _day(box: QLineEdit, field: str) -> date | None:
    text = typed_day(box, field)
    return date.fromisoformat(text) if text else None


class TeamsDialog(Form):
    """It stays open after a save, so that a whole club can be sorted in one visit."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Teams and groups")
        self.setMinimumSize(640, 560)
        self.search, self.table = (
            text_box("", "A name, position or team"),
            Table(workspace, stretch=3),
        )
        self.table.setFixedHeight(300)
        self.action, self.name = choice({text: text for text in _ACTIONS}), choice({})
        self.name.setEditable(True)
        self.name.setAccessibleName("Team or group")
        self.first_day, self.last_day = text_box("", "The start"), text_box("", "Further notice")
        self._told = label(role="muted")
        self.save_button.setText("Apply")
        self.cancel_button.setText("Close")
        finding = row(self.search, button("Select all", self.table.selectAll), grow=self.search)
        self.add("players", "Players", column(finding, self.table, self._told))
        self.add("name", "Change", row(self.action, self.name, grow=self.name))
        self.add(
            "last_day",
            "From",
            row(self.first_day, label("until"), self.last_day),
            "Give a date for a move, so that earlier days stay with the old team. "
            "A player keeps one load and one medical history.",
        )
        self.search.textChanged.connect(self._list_players)
        self.action.activated.connect(self._offer_names)
        self.table.picked.connect(self._say_chosen)
        workspace.changed.connect(self._list_players)
        self._list_players()
        self._offer_names()

    def _list_players(self) -> None:
        teams, day = self.workspace.records.teams, self.workspace.briefing.day
        groups = {group: teams.members(group, day) for group in teams.groups}
        numbers = teams.on(list(teams.players), day.toordinal()).tolist()
        rows = {
            player.id: [
                player.name,
                player.position or "",
                teams.names[number],
                ", ".join(group for group, members in groups.items() if player.id in members),
            ]
            for player, number in zip(teams.players.values(), numbers, strict=True)
        }
        wanted = fold(self.search.text())
        found = {key: cells for key, cells in rows.items() if wanted in fold(" ".join(cells))}
        headers = ["Player", "Position", f"Team on {day_text(day)}", "Groups"]
        self.table.show_frame(pd.DataFrame(found.values(), list(found), headers, dtype=object))

    def _offer_names(self) -> None:
        grouping, is_in = _ACTIONS[self.action.currentText()]
        teams = self.workspace.records.teams
        known = teams.names[1:] if grouping is Grouping.TEAM else teams.groups
        self.name.clear()
        self.name.addItems(known or _USUAL_NAMES[grouping])
        self.name.setEnabled(is_in or grouping is Grouping.GROUP)
        if not self.name.isEnabled():
            self.name.clear()

    def _say_chosen(self) -> None:
        chosen = len(self.table.keys)
        hint = "Select players, with Shift or Ctrl for several."
        self._told.setText(f"{count(chosen, 'player')} selected." if chosen else hint)

    def edit(self) -> Edit:
        grouping, is_in = _ACTIONS[self.action.currentText()]
        days = _day(self.first_day, "last_day"), _day(self.last_day, "last_day")
        players, name = self.table.keys, self.name.currentText()
        return lambda club: club.edits.assign(players, grouping, name, *days, is_in=is_in)

    def accept(self) -> None:
        self.clear_refusals()
        self.table.clearSelection()
