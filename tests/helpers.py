import textwrap
from datetime import date, timedelta
from pathlib import Path

from pitchload_engine.domain.doubts import DoubtKind, Rulings
from pitchload_engine.domain.questions import Answers
from pitchload_engine.imports.importer import Choices

TODAY = date(2026, 11, 7)
MONDAY = date(2025, 3, 3)
FIXTURES = Path(__file__).parent / "fixtures"
SHARED = Path(__file__).parents[2] / "shared" / "data"


def day(offset):
    return MONDAY + timedelta(days=int(offset))


def csv_of(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


class Importer:
    """Imports a path, or text that it first writes to a file."""

    def __init__(self, club, folder):
        self.club, self.folder, self._written = club, folder, 0

    def write(self, content, name=None):
        if isinstance(content, Path):
            return content
        self._written += 1
        path = self.folder / (name or f"file{self._written}.csv")
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    def preview(self, content, name=None, **answers):
        """Answers are named as their flags are."""
        ruled = {kind: answers.pop(kind.value) for kind in DoubtKind if kind.value in answers}
        choices = Choices(Answers(**answers), rulings=Rulings(ruled))
        return self.club.imports.preview([self.write(content, name)], choices)

    def __call__(self, content, name=None, **answers):
        plan = self.preview(content, name, **answers)
        if plan.errors:
            raise plan.errors[0]
        return self.club.imports.commit(plan)

    def column(self, name, table="sessions"):
        """With None for unknown."""
        values = self.club.reports.table(table)[name]
        return values.astype(object).where(values.notna(), None).tolist()
