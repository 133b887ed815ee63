"""`club.demo`: filling an empty club with invented records."""

import tempfile
from pathlib import Path

from msgspec import Struct

from pitchload_engine.demo import (
    invented_case,
    invented_club,
    invented_decisions,
    invented_injuries,
    invented_tests,
    invented_wellness,
)
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.edits.facade import Edits
from pitchload_engine.imports.facade import Imports
from pitchload_engine.records.data import ClubData
from pitchload_engine.reports.facade import Reports


class Demo(Struct, frozen=True):
    data: ClubData
    imports: Imports
    edits: Edits
    reports: Reports

    def fill(self, progress: Progress = silent) -> None:
        """Does nothing to a club that is the demo already, and refuses a real one."""
        records = self.data.records()
        if records.players and records.settings.invented != "yes":
            raise PitchloadError(
                f"The club at {self.data.vault.folder} holds real records. "
                "Give the demo another folder."
            )
        if not records.players:
            with tempfile.TemporaryDirectory() as files:
                self._fill(Path(files), progress)

    def _fill(self, folder: Path, progress: Progress) -> None:
        today, exports = self.data.today(), folder / "exports"
        seniors, youth = exports / "first team", exports / "youth"
        invented_club.write_demo_files(seniors, today, team=invented_club.FIRST_TEAM)
        invented_club.write_youth_files(youth, today)
        name, onset = invented_case.write_case(seniors, today)
        for team in (seniors, youth):
            invented_injuries.write_diagnoses(team)
        invented_wellness.write_wellness(seniors, today, injured=name)
        plan = self.imports.preview([exports], progress=progress)
        self.edits.set({"name": invented_club.NAME, "invented": "yes"})
        self.imports.commit(plan)
        invented_case.type_case(self.edits, self.data.records(), name, onset, folder)
        (tests := folder / "tests").mkdir()
        invented_tests.write_tests(tests, self.data.records())
        self.imports.commit(self.imports.preview([tests]))
        invented_decisions.log_decisions(self.edits, self.reports, self.data.records(), progress)
        invented_decisions.start_the_morning(self.edits, self.reports, progress)
