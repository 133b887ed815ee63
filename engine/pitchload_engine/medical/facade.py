"""`club.medical`: injury cases and the audit."""

from datetime import date

import pandas as pd
from msgspec import Struct, field

from pitchload_engine.domain.audit import Audit
from pitchload_engine.domain.case_events import Attachment
from pitchload_engine.domain.cases import Case, CaseFile, CaseReport
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.injuries import as_it_stood
from pitchload_engine.domain.rehab import STARTING_POINTS, Programme, Template
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical import audits, case_files, cases
from pitchload_engine.records.cases import case_events
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.results import read_results
from pitchload_engine.records.view import Memo
from pitchload_engine.store.tables import attachments
from pitchload_engine.workload.measures import Workload


class Medical(Struct, frozen=True):
    data: ClubData
    _memo: Memo = field(default_factory=Memo)

    def workload(self, day: date) -> Workload:
        """The last one is kept, since a note or a tick changes no load."""
        records = self.data.records()
        # The workload holds its records, so no others can take their id.
        return self._memo.get(Workload, (id(records), day), lambda: Workload.on(records, day))

    def audit(self, day: date | None = None, team: str | None = None) -> Audit:
        return audits.audit(Workload.on(self.data.records(), day), team=team)

    def open_cases(self, day: date | None = None, team: str | None = None) -> list[Case]:
        """Oldest first, with any injury of that very day."""
        records = self.data.records()
        day = day or records.default_day
        members = records.teams.members(team, day)
        injuries = [i for i in cases.open_injuries(records, day) if i.player_id in members]
        found = cases.cases_on(records, injuries, day)
        with self.data.reading() as view:
            return [case_files.with_stage(case, case_events(view, case.injury)) for case in found]

    def cases_table(self, day: date | None = None, team: str | None = None) -> pd.DataFrame:
        """Those open that morning. An injury of today's is listed as soon as it is entered."""
        found, today = self.open_cases(day, team), self.data.today()
        return cases.table([c for c in found if c.injury.injury_date < c.day or c.day == today])

    def case_file(self, record: int, day: date | None = None) -> CaseFile | None:
        """None if the injury is no longer in the club."""
        records = self.data.records()
        day = day or records.default_day
        injury = next((injury for injury in records.injuries if injury.record == record), None)
        if injury is None:
            return None
        with self.data.reading() as view:
            events, results = case_events(view, injury), read_results(view)
        (case,) = cases.cases_on(records, [injury], day)
        return case_files.case_file(case, events, lambda: self.workload(day), results)

    def _for_paper(self, record: int, day: date) -> CaseFile:
        """With the player's tests and other injuries."""
        file = self.case_file(record, day)
        if file is None:
            raise PitchloadError("That injury is no longer in the club.")
        others = [
            as_it_stood(injury, day)
            for injury in reversed(self.data.records().injuries)
            if injury.player_id == file.case.player.id
            and injury.record != record
            and injury.injury_date <= day
        ]
        with self.data.reading() as view:
            return case_files.with_tests(replace(file, history=tuple(others)), read_results(view))

    def report(self, records: list[int], day: date) -> CaseReport:
        files = tuple(self._for_paper(record, day) for record in records)
        return CaseReport(self.data.settings(), day, files)

    def report_on(self, player_id: int | None, day: date | None = None) -> CaseReport:
        """The player's current cases, or else their latest. With no player, every open case."""
        records = self.data.records()
        day = day or records.default_day
        if player_id is None:
            wanted, who = cases.open_injuries(records, day), "No one has an open case"
        else:
            own = [i for i in records.injuries if i.player_id == player_id and i.injury_date <= day]
            wanted = cases.current_injuries(records, player_id, day) or own[-1:]
            who = f"{records.players[player_id].name} has no injury on record"
        if not wanted:
            raise PitchloadError(f"{who} as of {day_text(day)}.")
        return self.report([injury.record or 0 for injury in wanted], day)

    def templates(self) -> dict[str, Programme]:
        """By name: the shipped starting points, with the club's own over them."""
        own = {t.name: Programme(t.name, t.stages) for t in self.data.of(Template)}
        return STARTING_POINTS | own

    def contents(self, attachment: Attachment) -> bytes:
        with self.data.reading() as view:
            contents = attachments.read(view.db, attachment.digest)
        if contents is None:
            raise PitchloadError(
                f"{attachment.name} is damaged. Attach it again, or back the club up to a file and "
                "restore that file, which mends it from the automatic backups."
            )
        return contents
