"""`club.movement`: the club's raw traces."""

from dataclasses import dataclass

from pitchload_engine.domain.movement import PeriodsLeftOut
from pitchload_engine.movement.analysis import Movement
from pitchload_engine.records.data import ClubData
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.tables import traces


@dataclass(frozen=True)
class Traces:
    data: ClubData
    fits: Fits

    def packed(self, record: int) -> bytes:
        with self.data.reading() as view:
            return traces.read_packed(view.db, record)

    def analysis(self) -> Movement:
        latest = {one.day: one.periods for one in self.data.of(PeriodsLeftOut)}
        periods = [period for listed in latest.values() for period in listed]
        periods.sort(key=lambda period: (period.day, period.start_min))
        return Movement(self.data.records(), self.packed, periods, self.fits)
