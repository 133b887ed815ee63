"""`club.demo`: filling an empty club with invented records."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from pitchload_engine.demo import invented_case, invented_club, invented_tests
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.edits.facade import Edits
from pitchload_engine.imports.facade import Imports
from pitchload_engine.records.data import ClubData


@dataclass(frozen=True)
class Demo:
    data: ClubData
    imports: Imports
    edits: Edits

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
        invented_club.write_demo_files(exports, today)
        name, onset = invented_case.write_case(exports, today)
        plan = self.imports.preview([exports], progress=progress)
        self.edits.set({"name": invented_club.NAME, "invented": "yes"})
        self.imports.commit(plan)
        invented_case.type_case(self.edits, self.data.records(), name, onset, folder)
        (tests := folder / "tests").mkdir()
        invented_tests.write_tests(tests, self.data.records())
        self.imports.commit(self.imports.preview([tests]))
