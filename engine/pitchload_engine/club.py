"""A club: the one object through which the window and the command line do everything."""

import getpass
from collections.abc import Callable
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import Settings
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.view import Value
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.files.vault import Vault

if TYPE_CHECKING:
    from pitchload_engine.backups.safekeeping import Backups
    from pitchload_engine.demo.facade import Demo
    from pitchload_engine.edits.facade import Edits
    from pitchload_engine.edits.history import History
    from pitchload_engine.imports.facade import Imports
    from pitchload_engine.medical.facade import Medical
    from pitchload_engine.medical.screening import Screening
    from pitchload_engine.movement.facade import Traces
    from pitchload_engine.reports.briefings import Briefings
    from pitchload_engine.reports.facade import Reports
    from pitchload_engine.reports.loads import Loads
    from pitchload_engine.reports.plans import Plans
    from pitchload_engine.risk.facade import Risk


@cache
def _use_one_blas_thread() -> None:
    """These matrices are small, so more threads only wait for one another, and for the window's.

    The limit holds for the whole process, so it is not lifted again while other threads compute.
    """
    threadpool_limits(1, user_api="blas")


def computer_user() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # An account with no name.
        return "Unknown"


class Club:
    """The folder is made by the first write; until then the club reads as empty.

    `author` is put on every change. Any thread may call any method. Each part's code is loaded
    when it is first used, since the first screen and most commands need few of them.
    """

    def __init__(
        self,
        folder: Path,
        today: Callable[[], date] = date.today,
        passphrase: str | None = None,
        author: str | None = None,
    ) -> None:
        self.folder, self.vault = folder, Vault(folder, passphrase)
        self.data = ClubData(self.vault, today, author or computer_user())
        self._fits = Fits(self.vault)
        _use_one_blas_thread()

    @cached_property
    def edits(self) -> "Edits":
        from pitchload_engine.edits.facade import Edits

        return Edits(self.data)

    @cached_property
    def history(self) -> "History":
        from pitchload_engine.edits.history import History

        return History(self.data)

    @cached_property
    def imports(self) -> "Imports":
        from pitchload_engine.imports.facade import Imports

        return Imports(self.data)

    @cached_property
    def risk(self) -> "Risk":
        from pitchload_engine.risk.facade import Risk

        return Risk(self.data, self._fits)

    @cached_property
    def briefings(self) -> "Briefings":
        from pitchload_engine.reports.briefings import Briefings

        return Briefings(self.data)

    @cached_property
    def reports(self) -> "Reports":
        from pitchload_engine.reports.facade import Reports

        return Reports(self.data, self.briefings, self.risk, self.plan, self.medical, self.movement)

    @cached_property
    def plan(self) -> "Plans":
        from pitchload_engine.reports.plans import Plans

        return Plans(self.data, self.risk)

    @cached_property
    def loads(self) -> "Loads":
        from pitchload_engine.reports.loads import Loads

        return Loads(self.data)

    @cached_property
    def medical(self) -> "Medical":
        from pitchload_engine.medical.facade import Medical

        return Medical(self.data)

    @cached_property
    def screening(self) -> "Screening":
        from pitchload_engine.medical.screening import Screening

        return Screening(self.data)

    @cached_property
    def movement(self) -> "Traces":
        from pitchload_engine.movement.facade import Traces

        return Traces(self.data, self._fits)

    @cached_property
    def backups(self) -> "Backups":
        from pitchload_engine.backups.safekeeping import Backups

        return Backups(self.data)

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
