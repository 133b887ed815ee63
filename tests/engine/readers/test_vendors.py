from datetime import date

import pytest

from helpers import FIXTURES
from pitchload_engine.readers.tables.profiles import profiles

YARD = 0.9144
# File -> (format, day, a list of values for each column, one value for each player)
EXPECTED = {
    "catapult_one.csv": ("Catapult One", date(2025, 3, 15), {
        "session_type": ["match", "match"], "minutes": [120, 120], "played_minutes": [95, 48],
        "distance_m": [10250, 4750], "hsr_m": [800.5, 300], "sprint_m": [200, 50],
        "accelerations": [40, 17], "decelerations": [40, 16], "hr_max_bpm": [None, 188],
    }),
    "catapult_openfield.csv": ("Catapult OpenField", date(2025, 3, 4), {
        "minutes": [60, 50], "distance_m": [5000 * YARD, 4000 * YARD],
        "hsr_m": [250 * YARD, 120 * YARD], "max_speed_mps": [16.5 * 0.44704, None],
        "player_load": [420.5, 380.25],
    }),
    "catapult_openfield_api.csv": ("Catapult OpenField", date(2025, 3, 5), {
        "minutes": [60, 45], "distance_m": [5300.75, 3900], "max_speed_mps": [8, 7.5],
        "hsr_m": [260, 160], "session_type": ["training", "training"],
    }),
    "statsports.csv": ("STATSports", date(2025, 3, 6), {
        "session_type": ["training", "training"], "minutes": [75.5, 70],
        "distance_m": [5359.3, 4810.75], "sprint_m": [45.2, 0], "hmld_m": [920.4, None],
        "max_speed_mps": [8.1, 6.9], "player_load": [210.5, 180.25],
    }),
    "gpexe.csv": ("GPEXE", date(2025, 3, 7), {
        "player": ["LACROIX BÉA", "NORDVIK ADA"], "minutes": [45, 62.5],
        "distance_m": [3600, 5100.5], "hsr_m": [150.5, 250.5], "hmld_m": [640, 880.2],
        "accelerations": [22, 31], "start": ["16:30", "16:30"],
    }),
    "polar.csv": ("Polar Team Pro", date(2025, 3, 17), {
        "minutes": [80, 80], "distance_m": [6020, 5480], "hsr_m": [425, 220], "sprint_m": [85, 20],
        "accelerations": [17, 12], "decelerations": [21, 15], "hr_mean_bpm": [141, 150],
        "srpe": [None, None],
    }),
    "wimu.csv": ("WIMU PRO", date(2025, 3, 18), {
        "minutes": [51.732, 48.25], "distance_m": [5359.303, 4640.697], "sprint_m": [95.25, 12.5],
        "hsr_m": [410.5, 220], "hmld_m": [1010.4, 840.2], "max_speed_mps": [8.4, 7.4],
    }),
    "kinexon.csv": ("Kinexon", date(2025, 3, 19), {
        "minutes": [65, 55], "distance_m": [4400, 3800], "hsr_m": [400, 240],
        "sprint_m": [100, 30], "accelerations": [18, 13], "hr_mean_bpm": [None, 148],
        "max_speed_mps": [8.25, 7.25], "hmld_m": [760, 610],
    }),
    "johan.csv": ("JOHAN", date(2025, 3, 20), {
        "distance_m": [5200, 4700], "hsr_m": [320, 200], "sprint_m": [60, 20],
        "accelerations": [41, 37], "max_speed_mps": [8, 7.5],
    }),
    "firstbeat.csv": ("Firstbeat", date(2025, 3, 4), {
        "minutes": [75, 65], "hr_mean_bpm": [138, 144], "srpe": [None, None],
    }),
    "k_sport.csv": ("K-Sport", date(2025, 3, 21), {
        "player": ["LACROIX", "NORDVIK"], "minutes": [70, 70], "distance_m": [4550, 5250],
        "hsr_m": [170, 250], "max_speed_mps": [7.5, 8],
    }),
}  # fmt: skip


@pytest.mark.parametrize("file", EXPECTED)
def test_a_vendors_export_gives_its_values(load, file):
    vendor, day, columns = EXPECTED[file]
    assert load(FIXTURES / file).files[0].formats == [vendor]
    assert load.column("date") == [day, day]
    for name, values in columns.items():
        assert load.column(name) == pytest.approx(values, abs=1e-3), name


def test_every_summary_vendor_has_a_fixture_and_a_row_in_the_docs():
    docs = (FIXTURES.parents[1] / "docs" / "importing.md").read_text(encoding="utf-8")
    for profile in profiles():
        assert f"| {profile.name}" in docs
        is_raw = "speed" in profile.units
        assert is_raw or profile.name in [vendor for vendor, _, _ in EXPECTED.values()]
