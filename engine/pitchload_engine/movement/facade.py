"""`club.movement`: the club's raw traces."""

from datetime import date

from msgspec import Struct, field

from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.trace_entries import PeriodsLeftOut
from pitchload_engine.movement.analysis import Movement
from pitchload_engine.movement.profiles import profiles
from pitchload_engine.movement.spike_study import spike_study
from pitchload_engine.records.data import ClubData
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.tables import traces


class Traces(Struct, frozen=True):
    data: ClubData
    fits: Fits
    _prepared: set[str] = field(default_factory=set)

    def packed(self, record: int) -> bytes:
        with self.data.reading() as view:
            return traces.read_packed(view.db, record)

    def analysis(self) -> Movement:
        latest = {named.day: named.periods for named in self.data.of(PeriodsLeftOut)}
        periods = [period for listed in latest.values() for period in listed]
        periods.sort(key=lambda period: (period.day, period.start_min))
        return Movement(self.data.records(), self.packed, periods, self.fits)

    def prepare(self, day: date, progress: Progress) -> None:
        """Segments any new traces and fits what rests on them. Each result is stored when made."""
        movement = self.analysis()
        fingerprints = set(map(movement.fingerprint, movement.entries()))
        if fingerprints != self._prepared:
            movement.summaries(movement.entries(), progress)
            spike_study(movement, profiles(movement, day, progress), day, progress)
            self._prepared.clear()
            self._prepared.update(fingerprints)
