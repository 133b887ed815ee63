"""Data: the imports, the club's tables, and the source rows behind any number."""

from datetime import date
from typing import Any

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from pitchload_desktop.features.data.session_dialog import SessionDialog
from pitchload_desktop.features.history.steps import confirm_undoing_import
from pitchload_desktop.features.injuries.dialog import InjuryDialog
from pitchload_desktop.features.player.dialog import PlayerDialog
from pitchload_desktop.ui import wording
from pitchload_desktop.ui.jobs import Lane
from pitchload_desktop.ui.page import Page, Shows
from pitchload_desktop.ui.parts import (
    Part,
    Scroller,
    button,
    card,
    choice,
    column,
    label,
    offer,
    row,
)
from pitchload_desktop.ui.table import Table
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.text import count, day_text, some
from pitchload_engine.imports.facade import ImportEntry, Provenance
from pitchload_engine.reports.narrowing import in_choice
from pitchload_engine.reports.tables import TABLES

_MOST_NOTES = 20
_Loaded = tuple[list[ImportEntry], pd.DataFrame]


class DataPage(Page):
    shows = Shows.FACTS

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._entries: list[ImportEntry] = []
        self._shown = ""
        self._wanted_day: date | None = None
        self.imports, self._receipt = QListWidget(), Scroller()
        self.imports.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.imports.currentRowChanged.connect(self._show_receipt)
        self.undo_button = button("Undo this import…", self._undo)
        self.undo_button.setEnabled(False)
        side = card(
            label("Imports", "heading"),
            self.imports,
            self._receipt,
            self.undo_button,
            grow=self._receipt,
        )
        side.setFixedWidth(290)

        self.kind, self._player = choice({name: name.capitalize() for name in TABLES}), choice({})
        self._player.setFixedWidth(220)
        for box in (self.kind, self._player):
            box.activated.connect(self._load_table)
        self.table, self._count = Table(workspace), label(role="muted")
        self.table.picked.connect(self._load_source)
        self.table.activated.connect(self._correct)
        self._correct_button = button("Correct…", self._correct)
        self.source_title, self.source = label(role="strong", wrap=True), Table(workspace)
        self.source.setFixedHeight(140)
        self._found: list[Provenance] = []
        self._files = choice({})
        self._files.setSizeAdjustPolicy(self._files.SizeAdjustPolicy.AdjustToContents)
        self._files.activated.connect(self._show_source)
        controls = row(
            self.kind,
            self._player,
            self._count,
            None,
            self._correct_button,
            button("Export…", self.table.export),
        )
        top = card(controls, self.table, grow=self.table)
        main = column(
            top,
            card(row(self.source_title, self._files, grow=self.source_title), self.source),
            grow=top,
            spacing=12,
        )
        self.setLayout(row(side, main, grow=main, margin=12, spacing=12))

    def look_up(self, player_id: int, day: date) -> None:
        self._wanted_day = day
        self.kind.setCurrentIndex(0)
        self._offer_players(player_id)
        self._load_table()

    def _offer_players(self, chosen: int | None) -> None:
        listed = self.workspace.records.teams.ever_in(self.workspace.team)
        offer(
            self._player,
            {
                None: "All players",
                **{p.id: p.name for p in self.workspace.records.players.values() if p.id in listed},
            },
            chosen,
        )

    def redraw(self) -> None:
        self._offer_players(self._player.currentData())
        self._load_table()

    def _show_imports(self, entries: list[ImportEntry]) -> None:
        self._entries = entries
        self.imports.clear()
        self.imports.addItems(
            [
                f"{day_text(entry.made_at)}, {entry.made_at:%H:%M}  {some(entry.files, 1)}"
                for entry in entries
            ]
        )
        self.imports.setFixedHeight(min(len(entries), 9) * self.imports.sizeHintForRow(0) + 6)
        self.imports.setCurrentRow(0)
        self.undo_button.setEnabled(bool(entries))
        if not entries:
            self._receipt.show_parts(
                label(
                    "Nothing imported yet. Drop files anywhere on this window.", "muted", wrap=True
                )
            )

    def _show_receipt(self, index: int) -> None:
        if 0 <= index < len(self._entries):
            entry = self._entries[index]
            parts: list[Part] = [
                label(f"{entry.summary}.", "strong", wrap=True),
                label(some(entry.files, 4), wrap=True),
            ]
            parts += [
                label(f"{some(files, 1)}: {note}", "muted", wrap=True)
                for note, files in list(entry.notes.items())[:_MOST_NOTES]
            ]
            self._receipt.show_parts(*parts)

    def _undo(self) -> None:
        entry = self._entries[self.imports.currentRow()]
        confirm_undoing_import(
            self,
            self.workspace,
            f"{some(entry.files)}: {entry.summary}",
            lambda club: club.history.undo_import(entry.id),
        )

    def _load_table(self) -> None:
        club, kind, player = (
            self.workspace.club,
            self.kind.currentData(),
            self._player.currentData(),
        )
        # One player's history is whole, whichever teams they have been in.
        records, team = self.workspace.records, None if player else self.workspace.team
        kept: _Loaded | None = self.kept.get((club, kind, player))

        def load() -> _Loaded:
            table = club.reports.table(kind, player)
            dated = next((name for name in ("date", "injury_date") if name in table), None)
            if dated:
                table = table.sort_values(dated, ascending=False, kind="stable")
            return club.imports.listed(), table

        def work(progress: Progress) -> tuple[_Loaded, pd.DataFrame]:
            loaded = _, table = kept or load()
            return loaded, table.loc[in_choice(table, records, team)] if team else table

        def show(found: tuple[_Loaded, pd.DataFrame]) -> None:
            (entries, _), table = found
            self.kept = {(club, kind, player): found[0]}
            if entries != self._entries or not entries:
                self._show_imports(entries)
            self._show_table(kind, table)

        self.run_long("Loading", work, show)

    def _show_table(self, kind: str, table: pd.DataFrame) -> None:
        self._shown = kind
        self.table.show_frame(table, wording.heading)
        self._count.setText(count(len(table), "row"))
        day = self._wanted_day
        if day and kind == "sessions":
            self._wanted_day = None
            if len(matching := (table["date"] == day).to_numpy().nonzero()[0]):
                self.table.selectRow(int(matching[0]))
            else:
                self.source_title.setText(
                    f"No imported file has a session for this player on {day_text(day)}."
                )

    def _load_source(self) -> None:
        club, kind, position = self.workspace.club, self._shown, self.table.position
        self._correct_button.setEnabled(
            position is not None and kind in ("sessions", "injuries", "players")
        )
        self.source.show_frame(pd.DataFrame())
        self._files.hide()
        self.source_title.setText(
            "Choose a session, an injury or a wellness answer to see the rows behind it."
        )
        if position is not None and kind in ("sessions", "injuries", "wellness"):
            key: Any = self.table.frame.index[position]
            records = list(key) if kind == "sessions" else [int(key)]
            self.workspace.jobs.run(
                "Loading",
                lambda progress: club.imports.provenance(kind, records),
                self._offer_sources,
                lane=Lane.VIEWS,
            )

    def _offer_sources(self, found: list[Provenance]) -> None:
        self._found = found
        offer(self._files, {index: source.format for index, source in enumerate(found)}, 0)
        self._files.setVisible(len(found) > 1)
        self.source_title.setText("Typed in the app.")
        if found:
            self._show_source(0)

    def _show_source(self, index: int) -> None:
        source = self._found[index]
        self.source_title.setText(f"As read from {source.file} ({source.format})")
        rows: list[list[Any]] = [
            [str(number), "Yes" if counted else "No, in the total", *map(str, cells)]
            for number, counted, cells in source.rows
        ]
        self.source.show_rows(["Row", "Counted", *source.columns], rows)

    def _correct(self) -> None:
        position = self.table.position
        if position is None:
            return
        key: Any = self.table.frame.index[position]
        if self._shown == "sessions":
            SessionDialog(self, self.workspace, key).open()
        elif self._shown == "injuries":
            InjuryDialog(self, self.workspace, None, int(key)).open()
        elif self._shown == "players":
            PlayerDialog(self, self.workspace, int(key)).open()
