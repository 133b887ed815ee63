"""A club: the one object through which the window and the command line do everything."""

import getpass
from collections.abc import Callable
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pitchload_engine.backups.safekeeping import Backups
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings
from pitchload_engine.edits.facade import Edits
from pitchload_engine.edits.history import History
from pitchload_engine.medical.facade import Medical
from pitchload_engine.medical.screening import Screening
from pitchload_engine.movement.facade import Traces
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.view import Value
from pitchload_engine.reports.facade import Reports
from pitchload_engine.reports.loads import Loads
from pitchload_engine.reports.plans import Plans
from pitchload_engine.risk.facade import Risk
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.files.vault import Vault

if TYPE_CHECKING:  # These load every reader, which opening a club does not need.
    from pitchload_engine.demo.facade import Demo
    from pitchload_engine.imports.facade import Imports


def computer_user() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # An account with no name.
        return "Unknown"


class Club:
    """The folder is made by the first write; until then the club reads as empty.

    `author` is put on every change. Any thread may call any method.
    """

    def __init__(
        self,
        folder: Path,
        today: Callable[[], date] = date.today,
        passphrase: str | None = None,
        author: str | None = None,
    ) -> None:
        self.folder, self.vault = folder, Vault(folder, passphrase)
        self.data = data = ClubData(self.vault, today, author or computer_user())
        fits = Fits(self.vault)
        self.edits, self.history = Edits(data), History(data)
        self.risk, self.movement = Risk(data, fits), Traces(data, fits)
        self.medical, self.plan = Medical(data), Plans(data, self.risk)
        self.loads = Loads(data)
        self.screening = Screening(data)
        self.reports = Reports(data, self.risk, self.plan, self.medical, self.movement)
        self.backups = Backups(data)

    @cached_property
    def imports(self) -> "Imports":
        from pitchload_engine.imports.facade import Imports

        return Imports(self.data)

    @cached_property
    def demo(self) -> "Demo":
        from pitchload_engine.demo.facade import Demo

        return Demo(self.data, self.imports, self.edits, self.reports)

    @property
    def exists(self) -> bool:
        return self.vault.exists

    @property
    def author(self) -> str:
        return self.data.author

    @author.setter
    def author(self, name: str) -> None:
        self.data.author = name

    def today(self) -> date:
        return self.data.today()

    def records(self) -> Records:
        return self.data.records()

    def of(self, value: type[Value]) -> list[Value]:
        """The records of any typed kind, as they stand."""
        return self.data.of(value)

    def settings(self) -> Settings:
        return self.data.settings()
