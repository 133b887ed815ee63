"""A club with injuries enough for XGBSE and the blend, and its results with and without caches."""

import shutil

import numpy as np
import pandas as pd
import pytest
from msgspec import Struct

from helpers import Importer, csv_of, day
from pitchload_engine.club import Club
from pitchload_engine.domain.kept import Kept
from pitchload_engine.store.files.fits import Fits

NAMES = ["Ada", "Bex", "Cleo", "Dara", "Esme", "Fay", "Gia", "Hana"]
DAYS = 190
SESSIONS = "Player,Date,Type,Minutes,Distance (m),HMLD (m)"


def sessions_csv(chance, offsets, names=NAMES):
    rows = []
    for offset in offsets:
        is_match = offset % 7 == 5
        for name in names:
            minutes = 90 if is_match else int(chance.integers(50, 90))
            pace = chance.choice([105, 105, 100, 45]) if is_match else chance.integers(60, 90)
            kind, hmld = "match" if is_match else "training", chance.integers(200, 1500)
            rows.append((name, day(offset), kind, minutes, minutes * pace, hmld))
    return csv_of(SESSIONS, rows)


def open_club(folder):
    return Club(folder, today=lambda: day(DAYS + 10))


def assert_same(cached, scratch, where=""):
    """Fits start from different guesses, so numbers agree to their tolerance."""
    if isinstance(scratch, pd.DataFrame):
        if not cached.equals(scratch):  # Which is far quicker.
            pd.testing.assert_frame_equal(cached, scratch, obj=where)
    elif isinstance(scratch, Kept):
        assert isinstance(cached, Kept), where
    elif isinstance(scratch, Struct):
        for name in (name.replace("list_traces", "traces") for name in scratch.__struct_fields__):
            assert_same(getattr(cached, name), getattr(scratch, name), f"{where}.{name}")
    elif isinstance(scratch, dict):
        assert list(cached) == list(scratch), where
        assert_same(list(cached.values()), list(scratch.values()), where)
    elif isinstance(scratch, list | tuple):
        assert len(cached) == len(scratch), where
        for place, pair in enumerate(zip(cached, scratch, strict=True)):
            assert_same(*pair, f"{where}[{place}]")
    elif isinstance(scratch, float | np.ndarray):
        np.testing.assert_allclose(cached, scratch, rtol=1e-5, atol=1e-9, err_msg=where)
    else:
        assert cached == scratch, where


class Squad:
    names, days, sessions_csv, same = NAMES, DAYS, *map(staticmethod, (sessions_csv, assert_same))

    def __init__(self, folder):
        self.folder, self.club = folder, open_club(folder / "club")
        self.load = Importer(self.club, folder)

    def reopened(self):
        return open_club(self.club.folder)

    def from_scratch(self, read):
        """On a copy of the records alone, and with every fit made anew."""
        copy = self.folder / "scratch"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.club.folder, copy, ignore=shutil.ignore_patterns("fits.*"))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Fits, "get", lambda self, name, inputs, fit: fit())
            patch.setattr(Fits, "array", lambda *_: None)
            return read(open_club(copy))

    def check(self, read, where=""):
        """The reopened club goes first, to meet what was stored before the last change."""
        expected = self.from_scratch(read)
        assert_same(read(self.reopened()), expected, f"reopened, after {where}: ")
        assert_same(read(self.club), expected, f"running, after {where}: ")
        return expected

    @staticmethod
    def estimates(club):
        """The challengers are replayed too, since the blend may give them no weight."""
        ensemble = club.risk.ensemble()
        renewal = ensemble.assessor.period_start(ensemble.assessor.grid.shape[1] - 1, 28)
        models = ("headline", "xgbse", "frequency")
        return {
            "briefing": club.reports.briefing(days=15),
            "blend": ensemble.blend_weights(renewal),
            **{name: club.risk.replay(day(DAYS - 6), model=name).table() for name in models},
        }


@pytest.fixture(scope="session")
def _injury_prone(tmp_path_factory):
    squad, chance = Squad(tmp_path_factory.mktemp("prone")), np.random.default_rng(0)
    held = [offset for offset in range(DAYS) if offset % 7 in (0, 2, 3, 5)]
    squad.load(sessions_csv(chance, held), "season.csv")
    hurt = [(NAMES[n % 5], day(offset), day(offset + 2)) for n, offset in enumerate(held[2::2])]
    squad.load(csv_of("Player,Injury date,Return date", hurt), "injuries.csv")
    sore = [(name, day(n), chance.integers(1, 6)) for name in NAMES for n in range(120, DAYS, 2)]
    squad.load(csv_of("Player,Date,Soreness", sore), "wellness.csv")
    squad.estimates(squad.club)
    return squad.club.folder


@pytest.fixture
def squad(_injury_prone, tmp_path):
    """With all its fits and tables stored, and in memory."""
    shutil.copytree(_injury_prone, tmp_path / "club")
    squad = Squad(tmp_path)
    squad.estimates(squad.club)
    return squad
