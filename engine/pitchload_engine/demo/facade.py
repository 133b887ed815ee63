"""`club.demo`: filling an empty club with invented records."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from pitchload_engine.demo import invented_club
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
                invented_club.write_demo_files(Path(files), self.data.today())
                plan = self.imports.preview([Path(files)], progress=progress)
            self.edits.set({"name": invented_club.NAME, "invented": "yes"})
            self.imports.commit(plan)
