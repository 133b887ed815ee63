"""A club: the one object through which the window and the command line do everything."""

import tempfile
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path

import pandas as pd

from pitchload_engine.domain.briefing import Briefing, Request
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings, parse_settings
from pitchload_engine.domain.traces import Trace
from pitchload_engine.store import database, edits, imports, players, traces
from pitchload_engine.store.imports import ImportEntry, Provenance
from pitchload_engine.workflows import demo, editing, importing
from pitchload_engine.workflows.briefing import HISTORY_DAYS, make_briefing
from pitchload_engine.workflows.importing import Choices, ImportPlan, ImportReceipt
from pitchload_engine.workflows.loading import load_records
from pitchload_engine.workflows.tables import TABLES
from pitchload_models.priors import load_prior


class Club:
    """Each method is one transaction on its own connection, so any thread may call it.

    The folder is made by the first write; until then the club reads as empty.
    """

    def __init__(self, folder: Path, today: Callable[[], date] = date.today) -> None:
        self.folder = folder
        self.today = today
        self._cached: tuple[int, Records] | None = None

    @property
    def exists(self) -> bool:
        return database.exists(self.folder)

    def records(self) -> Records:
        with database.reading(self.folder) as db:
            revision = database.revision(db)
            if self._cached is None or self._cached[0] != revision:
                self._cached = revision, load_records(db)
            return self._cached[1]

    def settings(self) -> Settings:
        with database.reading(self.folder) as db:
            return parse_settings(edits.read_settings(db))

    def briefing(self, request: Request | None = None, days: int = HISTORY_DAYS) -> Briefing:
        records = self.records()
        prior = load_prior(records.settings.sport, records.settings.sex)
        return make_briefing(records, prior, request or Request(), self.today(), days)

    def table(self, name: str, player_id: int | None = None) -> pd.DataFrame:
        records = self.records()
        table = TABLES[name](records)
        return (
            table[table["player"] == records.players[player_id].name]
            if player_id in records.players and player_id
            else table
        )

    def preview(
        self,
        paths: list[Path],
        choices: Choices | None = None,
        earlier: ImportPlan | None = None,
        progress: Progress = silent,
    ) -> ImportPlan:
        """Writes nothing. `earlier`, a plan for the same paths, saves reading files again."""
        return importing.preview(
            self.folder, paths, choices or Choices(), earlier, self.today(), progress
        )

    def commit(self, plan: ImportPlan, progress: Progress = silent) -> ImportReceipt:
        return importing.commit(self.folder, plan, datetime.now(), progress)

    def undo(self) -> ImportEntry:
        return importing.undo(self.folder)

    def imports(self) -> list[ImportEntry]:
        with database.reading(self.folder) as db:
            return imports.list_imports(db)

    def provenance(self, kind: str, records: list[int]) -> list[Provenance]:
        with database.reading(self.folder) as db:
            return imports.provenance(db, kind, records)

    def trace(self, record: int) -> Trace | None:
        with database.reading(self.folder) as db:
            return traces.read_trace(db, record)

    def set(self, texts: dict[str, str]) -> None:
        checked = editing.checked_settings(texts)
        with database.writing(self.folder) as db:
            edits.write_settings(db, checked)

    def save_player(
        self, player_id: int | None, name: str, born: str = "", position: str = ""
    ) -> int:
        with database.writing(self.folder) as db:
            return editing.save_player(db, player_id, name, born, position, self.today())

    def merge_players(self, player_id: int, into: int) -> None:
        with database.writing(self.folder) as db:
            editing.merge_players(db, player_id, into)

    def split_player(self, player_id: int, spelling: str) -> int:
        with database.writing(self.folder) as db:
            return editing.split_player(db, player_id, spelling)

    def last_identity_change(self) -> str | None:
        with database.reading(self.folder) as db:
            return players.last_identity_change(db)

    def undo_identity_change(self) -> None:
        with database.writing(self.folder) as db:
            players.undo_identity_change(db)

    def save_injury(self, injury: Injury) -> int:
        with database.writing(self.folder) as db:
            return editing.save_injury(db, injury, self.today())

    def delete_injury(self, record: int) -> None:
        with database.writing(self.folder) as db:
            editing.delete_injury(db, record)

    def correct_session(
        self, records: tuple[int, ...], session_type: str | None, played_minutes: float | None
    ) -> None:
        with database.writing(self.folder) as db:
            editing.correct_session(db, records, session_type, played_minutes)

    def fill_with_demo(self, progress: Progress = silent) -> None:
        """Does nothing to a club that is the demo already, and refuses a real one."""
        records = self.records()
        if records.players and records.settings.invented != "yes":
            raise PitchloadError(
                f"The club at {self.folder} holds real records. Give the demo another folder."
            )
        if not records.players:
            with tempfile.TemporaryDirectory() as files:
                demo.write_demo_files(Path(files), self.today())
                plan = self.preview([Path(files)], progress=progress)
            self.set({"name": demo.NAME, "invented": "yes"})
            self.commit(plan)
