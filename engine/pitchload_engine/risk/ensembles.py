"""A club's models as they stand on a day, kept for as long as its records stay the same."""

from datetime import date
from functools import partial
from pathlib import Path
from threading import Lock

from msgspec import Struct, field

from pitchload_engine.domain.briefing import HISTORY_DAYS
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.kept import Kept
from pitchload_engine.domain.records import Records
from pitchload_engine.risk.assessor import Assessor
from pitchload_engine.risk.ensemble import Ensemble
from pitchload_engine.risk.features.catalogue import TERMS
from pitchload_engine.store.files.backups import MODELS
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.workload.grid import build_grid
from pitchload_models.nets import NETS, Net, load_nets
from pitchload_models.priors import UnusablePrior, load_prior


class Ensembles(Struct):
    """Two are kept: the briefing's and the plan's. Any thread may ask for one."""

    fits: Fits
    _made: dict[tuple[date, Path], Ensemble] = field(default_factory=dict)
    _kept: Kept = field(default_factory=Kept)
    _kept_for: object = None
    """The sessions. Once they change, nearly nothing that was kept is of use."""
    _nets: dict[str, Net] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def on(self, records: Records, last_day: date, models: Path | None = None) -> Ensemble:
        """`models` is a folder with a prior or nets, in place of the club's own or the shipped."""
        if models and not any((models / f"{name}.json").is_file() for name in ("hazard", *NETS)):
            raise PitchloadError(
                f"{models} holds no hazard.json and no net. Make them with models/training."
            )
        key = last_day, models or self.fits.vault.folder / MODELS
        with self._lock:  # Making one fits nothing, so no one waits for long.
            made = {k: e for k, e in self._made.items() if e.assessor.grid.records is records}
            found = made.pop(key, None)
            self._made = dict(list(made.items())[-1:])
            self._made[key] = found = found or self._make(records, *key)
        return found

    def _load_nets(self, models: Path, sport: str) -> tuple[dict[str, Net], dict[str, str]]:
        """One whose files are unchanged keeps its running session."""
        nets, faults = load_nets(models, sport)
        held = self._nets
        self._nets = nets = {
            name: held[name] if held.get(name) == net else net for name, net in nets.items()
        }
        return nets, faults

    def _make(self, records: Records, last_day: date, models: Path) -> Ensemble:
        sport, sex = records.settings.sport, records.settings.sex
        try:
            prior = load_prior(sport, sex, list(TERMS), models)
        except UnusablePrior as fault:
            raise PitchloadError(str(fault)) from fault
        if records.sessions is not self._kept_for:
            self._kept, self._kept_for = Kept(versions=2), records.sessions
        grid = build_grid(records, last_day, HISTORY_DAYS, self._kept)
        assessor = Assessor(grid, prior, self.fits)
        return Ensemble(assessor, self.fits, partial(self._load_nets, models, sport))
