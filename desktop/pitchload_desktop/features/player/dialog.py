"""Adding or correcting a player, and merging or splitting one."""

from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from pitchload_desktop.ui.day_box import OptionalDay
from pitchload_desktop.ui.form import Form, text_box, typed_birth
from pitchload_desktop.ui.parts import button, choice, confirm, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.backups.safekeeping import BEYOND_ERASURE
from pitchload_engine.club import Club
from pitchload_engine.domain.players import Player


class PlayerDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace, player_id: int | None = None) -> None:
        super().__init__(
            parent, workspace, "Add a player" if player_id is None else "Correct the player"
        )
        self._player_id, players = player_id, workspace.records.players
        player = players.get(player_id or 0, Player(0, ""))
        self.name, self.position = text_box(player.name), text_box(player.position)
        self.born = text_box(player.born, "2001, or 27 Mar 2001")
        self.add("name", "Name", self.name)
        self.add("born", "Born", self.born)
        self.add("position", "Position", self.position)
        self.joined, self.left = (
            OptionalDay(text, date.fromisoformat(day) if day else None, workspace.briefing.day)
            for text, day in (("From", player.joined), ("Until", player.left))
        )
        self.add(
            "left",
            "In the squad",
            row(self.joined, self.left),
            "For trialists and leavers: other days bring no gaps and no zeros.",
        )
        self.match_value = text_box(
            f"{player.match_value:g}" if player.match_value else "", "The club's setting"
        )
        self.add(
            "match_value",
            "A match is worth",
            self.match_value,
            "How many of their training days you would give up to have them for one match.",
        )
        if player_id is not None and len(players) > 1:
            self.same_as = choice(
                {
                    None: "No one",
                    **{other.id: other.name for other in players.values() if other.id != player_id},
                }
            )
            self.merge_button = button("Merge", self._merge)
            self.merge_button.setEnabled(False)
            self.same_as.currentIndexChanged.connect(
                lambda index: self.merge_button.setEnabled(index > 0)
            )
            self.add(
                "merge",
                "Same player as",
                row(self.same_as, self.merge_button, grow=self.same_as),
                "All their records go to that player. The Edit menu can undo it.",
            )
        if len(player.spellings) > 1:
            self.spelling = choice({name: name for name in reversed(player.spellings)})
            self.add(
                "split",
                "Spelled in files",
                row(self.spelling, button("Split off", self._split), grow=self.spelling),
                "The rows with this spelling become another player's.",
            )

        if player_id is not None:
            actions = (
                button("Archive", self._archive),
                button("Export…", self._export),
                button("Erase…", self._erase),
            )
            self.add(
                "record",
                "Their record",
                row(*actions, None),
                "Archiving ends their time in the squad and keeps their history.",
            )

    def _archive(self) -> None:
        self.left.set_day(self.workspace.briefing.day - timedelta(days=1))
        self.save()

    def _export(self) -> None:
        workspace, club, player_id = self.workspace, self.workspace.club, self._player_id or 0
        if name := QFileDialog.getSaveFileName(
            self, "Export everything held", "Player record.zip", "Zip (*.zip)"
        )[0]:
            workspace.jobs.run(
                "Exporting",
                lambda progress: club.reports.export_player(player_id, Path(name)),
                lambda _: workspace.told.emit(f"Saved {name}"),
            )

    def _erase(self) -> None:
        player_id = self._player_id or 0
        question = (
            f"Erase {self.workspace.records.players[player_id].name} from the club and its "
            f"automatic backups? This cannot be undone.\n\n{BEYOND_ERASURE}"
        )
        confirm(
            self,
            question,
            "Erase",
            lambda: self.submit(lambda club: club.backups.erase(player_id)),
        )

    def _merge(self) -> None:
        player_id, into = self._player_id or 0, self.same_as.currentData()
        self.submit(lambda club: club.edits.merge_players(player_id, into))

    def _split(self) -> None:
        player_id, spelling = self._player_id or 0, self.spelling.currentData()
        self.submit(lambda club: club.edits.split_player(player_id, spelling))

    def edit(self) -> Callable[[Club], Any]:
        typed = (
            self._player_id,
            self.name.text(),
            typed_birth(self.born, "born"),
            self.position.text(),
            self.match_value.text(),
            (self.joined.day(), self.left.day()),
        )
        return lambda club: club.edits.save_player(*typed)
