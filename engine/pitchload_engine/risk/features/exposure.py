"""The sessions that a model learns from: their minutes, and whether an injury ended them."""

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.workload.grid import Flags, Ints


class Exposures(Struct, frozen=True):
    """One entry for each recorded player-session, in order of day. Rehab is not exposure."""

    rows: Ints
    columns: Ints
    is_match: Flags
    minutes: Floats
    injured: Flags
    logged: Flags
    """Whether the injury log covers its day."""
    is_routine: Flags
    """False for a session that may be on record only because of an injury."""

    @property
    def is_lesson(self) -> Flags:
        """Whether a model may learn from it, and be scored on it."""
        return self.logged & self.is_routine

    def take(self, chosen: Flags | Ints) -> "Exposures":
        return Exposures(*(values[chosen] for values in astuple(self)))


def exposures(features: Features) -> Exposures:
    outcomes = features.outcomes
    rows, columns = outcomes.cells
    by_day = np.lexsort((rows, columns))
    return Exposures(
        rows,
        columns,
        outcomes.is_match,
        features.exposure_minutes,
        outcomes.injured,
        outcomes.logged[columns],
        outcomes.is_routine,
    ).take(by_day[outcomes.at_risk[by_day]])
