"""A club: the one object through which the window and the command line do everything."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

import pandas as pd

from pitchload_engine.backups.safekeeping import Safekeeping
from pitchload_engine.demo import invented_club
from pitchload_engine.domain.briefing import Briefing, Decision, Request
from pitchload_engine.domain.entries import Change, Status
from pitchload_engine.domain.errors import FieldError, PitchloadError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.movement import Period
from pitchload_engine.domain.planning import Duty, Plan
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings
from pitchload_engine.edits import deciding, editing, entering
from pitchload_engine.imports import importer
from pitchload_engine.imports.importer import Choices, ImportPlan, ImportReceipt
from pitchload_engine.medical import audits
from pitchload_engine.movement.analysis import Movement
from pitchload_engine.movement.profiles import trace_profiles
from pitchload_engine.movement.spike_study import movement_report
from pitchload_engine.records.loading import Loaded, load
from pitchload_engine.reports import tables
from pitchload_engine.reports.briefing import HISTORY_DAYS, default_day, make_briefing
from pitchload_engine.reports.planner import DAYS, Planner, make_planner
from pitchload_engine.reports.player_export import export_player, naming_only
from pitchload_engine.risk import replays
from pitchload_engine.risk.ensemble import Ensemble
from pitchload_engine.risk.ensembles import Ensembles
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.risk.replays import Replay
from pitchload_engine.store import database
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.files.vault import Vault
from pitchload_engine.store.tables import edits, entries, imports, planning, players, traces
from pitchload_engine.store.tables import movement as stored_movement
from pitchload_engine.store.tables.imports import ImportEntry, Provenance


class Club:
    """Each method is one transaction on its own connection, so any thread may call it.

    The folder is made by the first write; until then the club reads as empty.
    """

    def __init__(
        self, folder: Path, today: Callable[[], date] = date.today, passphrase: str | None = None
    ) -> None:
        self.folder, self.vault = folder, Vault(folder, passphrase)
        self.safekeeping = Safekeeping(self.vault)
        self.today = today
        self._loaded: Loaded | None = None
        self._fits = Fits(self.vault)
        self._headlines = Ensembles(self._fits)

    @property
    def exists(self) -> bool:
        return self.vault.exists

    def records(self) -> Records:
        with database.reading(self.vault) as db:
            loaded = self._loaded = load(db, self._loaded, self.today())
        return loaded.records

    def settings(self) -> Settings:
        return database.settings(self.vault)

    def _headline(self, last_day: date, models: Path | None = None) -> Ensemble:
        return self._headlines.on(self.records(), last_day, models)

    def _day(self, request: Request) -> date:
        return request.day or default_day(self.records(), self.today())

    def briefing(
        self, request: Request | None = None, days: int = HISTORY_DAYS, progress: Progress = silent
    ) -> Briefing:
        request = request or Request()
        made = make_briefing(
            self._headline(self._day(request)), request, days, self.decisions(), progress
        )
        return replace(made, plan=self.plan(made.day))

    def planner(self, request: Request | None = None, progress: Progress = silent) -> Planner:
        """For the seven days from the request's."""
        request = request or Request()
        return make_planner(
            self._headline(self._day(request) + timedelta(days=DAYS - 1)), request, progress
        )

    def _replayed(self, last: date | None, model: str, models: Path | None) -> Ensemble:
        headline = self._headline(last or self._day(Request()), models)
        if model in headline.switched_off:
            raise PitchloadError(headline.switched_off[model])
        return headline

    def replay(
        self,
        first: date,
        last: date | None = None,
        model: str = "headline",
        models: Path | None = None,
        progress: Progress = silent,
    ) -> Replay:
        return replays.replay(self._replayed(last, model, models), model, first, progress)

    def month_splits(
        self,
        first: date,
        last: date | None,
        model: str,
        models: Path | None,
        repeats: int,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        return replays.month_splits(
            self._replayed(last, model, models), model, first, repeats, progress
        )

    def plan(self, first: date) -> Plan:
        with database.reading(self.vault) as db:
            return planning.read_plan(db, first)

    def plan_day(self, day: date, session_type: str) -> None:
        with database.writing(self.vault, changes_records=False) as db:
            planning.write_planned_day(db, day, session_type)

    def plan_minutes(self, player_id: int, day: date, minutes: float | None) -> None:
        with database.writing(self.vault, changes_records=False) as db:
            deciding.plan_minutes(db, player_id, day, minutes)

    def decisions(self) -> list[Decision]:
        with database.reading(self.vault) as db:
            return planning.read_decisions(db)

    def log_decision(self, decision: Decision) -> None:
        with database.writing(self.vault, changes_records=False) as db:
            deciding.log_decision(db, decision, datetime.now())

    def save_fixture(self, day: date, opponent: str = "", match_value: str = "") -> None:
        with database.writing(self.vault) as db:
            deciding.save_fixture(db, day, opponent, match_value)

    def delete_fixture(self, day: date) -> None:
        with database.writing(self.vault) as db:
            deciding.delete_fixture(db, day)

    def save_duty(self, duty: Duty) -> None:
        with database.writing(self.vault) as db:
            deciding.save_duty(db, duty)

    def delete_duty(self, record: int) -> None:
        with database.writing(self.vault) as db:
            planning.delete_duty(db, record)

    def table(
        self, name: str, player_id: int | None = None, progress: Progress = silent
    ) -> pd.DataFrame:
        records = self.records()
        is_for_all = player_id not in records.players
        if name == "movement":
            movement = self.movement()
            table = movement.table(trace_profiles(movement, date.max, progress), progress)
            return table.loc[[is_for_all or e.player_id == player_id for e in movement.entries()]]
        records = records if is_for_all else naming_only(records, player_id)
        if name == "decisions":
            table = tables.decisions(records, self.decisions())
        else:
            table = tables.TABLES[name](records)
        return table if is_for_all else table[table["player"] != ""]

    def export_player(self, player_id: int, path: Path) -> None:
        worked_out = {name: self.table(name, player_id) for name in (*tables.TABLES, "decisions")}
        export_player(self.vault, player_id, worked_out, path)

    def preview(
        self,
        paths: list[Path],
        choices: Choices | None = None,
        earlier: ImportPlan | None = None,
        progress: Progress = silent,
    ) -> ImportPlan:
        """Writes nothing. `earlier`, a plan for the same paths, saves reading files again."""
        return importer.preview(
            self.vault, paths, choices or Choices(), earlier, self.today(), progress
        )

    def commit(self, plan: ImportPlan, progress: Progress = silent) -> ImportReceipt:
        now = datetime.combine(self.today(), datetime.now().time())
        return importer.commit(self.vault, plan, now, progress)

    def undo(self) -> ImportEntry:
        return importer.undo(self.vault)

    def imports(self) -> list[ImportEntry]:
        with database.reading(self.vault) as db:
            return imports.list_imports(db)

    def provenance(self, kind: str, records: list[int]) -> list[Provenance]:
        with database.reading(self.vault) as db:
            return imports.provenance(db, kind, records)

    def _packed_trace(self, record: int) -> bytes:
        with database.reading(self.vault) as db:
            return traces.read_packed(db, record)

    def movement(self) -> Movement:
        with database.reading(self.vault) as db:
            periods = stored_movement.periods(db)
        return Movement(self.records(), self._packed_trace, periods, self._fits)

    def leave_out(self, day: date, periods: list[Period]) -> None:
        """In place of that day's periods so far."""
        for period in periods:
            if period.end_min <= period.start_min:
                raise FieldError("periods", f"'{period.name}' must end after it starts.")
        with database.writing(self.vault, changes_records=False) as db:
            stored_movement.write_periods(db, day, periods)

    def for_report(
        self, briefing: Briefing, report: str, player_id: int | None, progress: Progress = silent
    ) -> Briefing:
        """The briefing, with anything further that this report prints."""
        if report == "coach":  # Minutes may have been typed on Plan since the briefing was made.
            return replace(briefing, plan=self.plan(briefing.day))
        if report == "audit":
            return replace(
                briefing, audit=briefing.audit or audits.audit(self.features(briefing.day))
            )
        if report != "movement":
            return briefing
        return replace(
            briefing, movement=movement_report(self.movement(), briefing.day, player_id, progress)
        )

    def set(self, texts: dict[str, str]) -> None:
        checked = editing.checked_settings(texts)
        with database.writing(self.vault) as db:
            edits.write_settings(db, checked)

    def save_player(
        self,
        player_id: int | None,
        name: str,
        born: str = "",
        position: str = "",
        match_value: str = "",
        membership: tuple[date | None, date | None] = (None, None),
    ) -> int:
        with database.writing(self.vault) as db:
            return editing.save_player(
                db, player_id, name, born, position, match_value, membership, self.today()
            )

    def merge_players(self, player_id: int, into: int) -> None:
        with database.writing(self.vault) as db:
            editing.merge_players(db, player_id, into)

    def split_player(self, player_id: int, spelling: str) -> int:
        with database.writing(self.vault) as db:
            return editing.split_player(db, player_id, spelling)

    def last_identity_change(self) -> str | None:
        with database.reading(self.vault) as db:
            return players.last_identity_change(db)

    def undo_identity_change(self) -> None:
        with database.writing(self.vault) as db:
            players.undo_identity_change(db)

    def save_injury(self, injury: Injury) -> int:
        with database.writing(self.vault) as db:
            return editing.save_injury(db, injury, self.today())

    def delete_injury(self, record: int) -> None:
        with database.writing(self.vault) as db:
            editing.delete_injury(db, record)

    def _enter(self, make: Callable[..., entering.Typed], *given: object) -> None:
        summary, typed = make(self.records(), *given)
        with database.writing(self.vault) as db:
            entries.write_change(db, summary, typed)

    def set_status(self, status: Status) -> None:
        self._enter(entering.status, status)

    def type_session(self, player_id: int, day: date, **values: object) -> None:
        self._enter(entering.session, player_id, day, values, self.today())

    def correct_session(
        self, readings: tuple[int, ...], move_to: int | None = None, **values: object
    ) -> None:
        """`session_type`, `played_minutes`, `rpe` or `excluded`. None is as the files say."""
        self._enter(entering.correction, readings, values, move_to)

    def resolve_gaps(self, cells: list[tuple[int, date]], was: str) -> None:
        self._enter(entering.gaps, cells, was)

    def type_day(self, day: date, rows: list[entering.DayRow]) -> None:
        self._enter(entering.day_grid, day, rows, self.today())

    def changes(self) -> list[Change]:
        with database.reading(self.vault) as db:
            return entries.list_changes(db)

    def undo_change(self, change: int) -> None:
        with database.writing(self.vault) as db:
            entries.delete_change(db, change)

    def features(self, day: date | None = None) -> Features:
        """The players-by-days grid and its loads, as known on a day."""
        return self._headline(self._day(Request(day))).assessor.features

    def fill_with_demo(self, progress: Progress = silent) -> None:
        """Does nothing to a club that is the demo already, and refuses a real one."""
        records = self.records()
        if records.players and records.settings.invented != "yes":
            raise PitchloadError(
                f"The club at {self.folder} holds real records. Give the demo another folder."
            )
        if not records.players:
            with tempfile.TemporaryDirectory() as files:
                invented_club.write_demo_files(Path(files), self.today())
                plan = self.preview([Path(files)], progress=progress)
            self.set({"name": invented_club.NAME, "invented": "yes"})
            self.commit(plan)
