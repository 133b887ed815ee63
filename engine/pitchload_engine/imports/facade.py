"""`club.imports`: reading files into the club, and telling where a number came from."""

from pathlib import Path

from msgspec import Struct

from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.imports import importer
from pitchload_engine.imports.importer import Choices, ImportPlan, ImportReceipt
from pitchload_engine.records.data import ClubData
from pitchload_engine.store.tables import imports
from pitchload_engine.store.tables.imports import ImportEntry as ImportEntry
from pitchload_engine.store.tables.imports import Provenance as Provenance


class Imports(Struct, frozen=True):
    data: ClubData

    def preview(
        self,
        paths: list[Path],
        choices: Choices | None = None,
        earlier: ImportPlan | None = None,
        progress: Progress = silent,
    ) -> ImportPlan:
        """Writes nothing. `earlier`, a plan for the same paths, saves reading files again."""
        return importer.preview(self.data, paths, choices or Choices(), earlier, progress)

    def commit(self, plan: ImportPlan, progress: Progress = silent) -> ImportReceipt:
        return importer.commit(self.data, plan, progress)

    def listed(self) -> list[ImportEntry]:
        """Newest first."""
        with self.data.reading() as view:
            return imports.list_imports(view.db)

    def provenance(self, kind: str, records: list[int]) -> list[Provenance]:
        with self.data.reading() as view:
            return imports.provenance(view.db, kind, records)
