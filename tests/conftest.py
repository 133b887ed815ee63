import gc
import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Tests that call a model directly would otherwise fight over the cores when run side by side.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

from helpers import SHARED, TODAY, Importer
from pitchload_engine.club import Club

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Or the collection after each module would go through every library.


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PITCHLOAD_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True, scope="module")
def _widgets_are_freed_on_this_thread():
    """Or a later test's helper thread might collect them."""
    yield
    gc.collect()


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club", today=lambda: TODAY)


@pytest.fixture
def load(club, tmp_path):
    return Importer(club, tmp_path)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real data in ../shared/data is not here")
    return SHARED


@pytest.fixture(scope="session")
def demo_club(tmp_path_factory):
    """For reading only."""
    club = Club(tmp_path_factory.mktemp("demo"), today=lambda: TODAY)
    club.demo.fill()
    return club
