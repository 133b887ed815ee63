"""Test results against the baseline, the other side and the squad; typing and defining them."""

import statistics
from zipfile import ZipFile

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from helpers import TODAY, csv_of, day
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.screening import PLAIN_MEASURE, Better, Definition, Limb, Measure
from pitchload_engine.medical import screening
from pitchload_engine.medical.screening_tables import case_rows

NORDIC = Measure("Nordic", PLAIN_MEASURE, "N")
STEADY = [400, 412, 392, 405, 396]


def weekly(load, lefts, name="Ada", right=400):
    rows = [(name, day(7 * week), left, right) for week, left in enumerate(lefts)]
    load(csv_of("Player,Date,Nordic L (N),Nordic R (N)", rows), f"{name}.csv")
    names = load.club.screening.results().names
    return next(player_id for player_id in names if names[player_id] == name)


def last(club, player_id, on=TODAY, before=None):
    return screening.compare(club.screening.results(), NORDIC, player_id, on, before)


def define(club, measure, **changes):
    club.edits.define_test(replace(club.screening.results().definitions[measure], **changes))


def drops(club, on):
    return [found.text for found in screening.real_drops(club.screening.results(), on)]


def test_a_drop_counts_beyond_the_players_own_variation(load, club):
    steady, erratic = (
        weekly(load, [*STEADY, 360]),
        weekly(load, [400, 470, 330, 440, 370, 360], "Bo"),
    )
    left = last(club, steady, day(35)).sides[Limb.LEFT]
    assert (left.baseline, left.change, left.is_drop) == (400, pytest.approx(-0.1), True)
    assert not last(club, erratic).has_drop
    assert drops(club, day(35)) == ["Nordic, 7 Apr: left 10% below baseline (360 N against 400 N)"]


def test_variation_is_the_prediction_limit_of_a_further_result(load, club):
    found = last(club, weekly(load, [*STEADY, 400]), day(35))
    limit = stats.t.ppf(0.99, 4) * statistics.stdev(STEADY) * (1 + 1 / 5) ** 0.5
    assert found.sides[Limb.LEFT].variation == pytest.approx(limit)
    assert found.sides[Limb.RIGHT].variation == 20, "equal results still leave 5%"


def test_drops_are_as_of_a_day_and_lapse(load, club):
    weekly(load, [*STEADY, 300, 305, 400])
    assert [len(drops(club, day(on))) for on in (34, 35, 48, 49)] == [0, 1, 1, 0]
    weekly(load, [*STEADY * 2, 300], "Bo")
    assert [len(drops(club, day(on))) for on in (84, 85)] == [1, 0]


def test_a_lasting_drop_does_not_become_the_baseline_at_once(load, club):
    ada = weekly(load, [*STEADY, *[300] * 20])
    history = screening.history(club.screening.results(), NORDIC, ada, TODAY)
    assert all(found.has_drop for found in history[5:14])
    assert not history[-1].has_drop


def test_thresholds(load, club):
    ada, bo = weekly(load, [400, 345]), weekly(load, [400, 335], "Bo")
    assert (last(club, ada).has_drop, last(club, bo).has_drop) == (False, True)
    assert (last(club, ada).is_asymmetric, last(club, bo).is_asymmetric) == (False, True)
    assert last(club, bo).asymmetry == pytest.approx(65 / 400)
    cy = weekly(load, [400, 470, 330, 440, 370, 355], "Cy")
    define(club, NORDIC, drop_percent=10, asymmetry_percent=10)
    assert all(last(club, p).has_drop and last(club, p).is_asymmetric for p in (ada, cy))
    define(club, NORDIC, is_watched=False)
    assert drops(club, day(35)) == []


def test_a_slower_time_is_the_drop(load, club):
    rows = [("Ada", day(0), 1.70), ("Ada", day(7), 2.04), ("Bo", day(0), 2.04), ("Bo", day(7), 1.7)]
    load(csv_of("Player,Date,Sprint 10m (s)", rows))
    (found,) = screening.real_drops(club.screening.results(), day(7))
    assert found.drop_text == "20% above baseline (2.04 s against 1.70 s)"
    assert found.of_baseline(Limb.LEFT) == pytest.approx(1.7 / 2.04)


def test_results_while_injured_are_no_baseline(load, club):
    ada = weekly(load, [400, 410, 200, 300, 360, 380], right=450)
    club.edits.save_injury(Injury(ada, day(10), day(30), "thigh", "left"))
    found = last(club, ada)
    assert found.of_baseline(Limb.LEFT) == pytest.approx(380 / 405)
    assert found.of_other_side(Limb.LEFT) == found.of_other_side(Limb.BOTH) == 380 / 450
    assert case_rows(club.screening.results(), ada, day(10), day(14)) == [
        ["Nordic", "17 Mar 2025", "L 200 N, R 450 N", "L 405 N, R 450 N", "L -51%, R +0%",
         "left 56% below right"]
    ]  # fmt: skip


def test_noise_alone_is_seldom_flagged_and_a_large_drop_nearly_always(load, club):
    values = np.random.default_rng(3).normal(400, 20, (200, 8))
    values[:40, -1] *= 0.75
    rows = [(f"P{p}", day(7 * week), round(v)) for (p, week), v in np.ndenumerate(values)]
    load(csv_of("Player,Date,Nordic (N)", rows))
    results = club.screening.results()
    flagged = [int(results.names[f.player_id][1:]) for f in screening.real_drops(results, day(49))]
    assert sum(number < 40 for number in flagged) >= 36
    assert sum(number >= 40 for number in flagged) <= 6


def test_a_typed_result_outlives_a_reimport_and_is_undone(load, club):
    ada = weekly(load, [400])
    saved = club.edits.type_results(
        day(0), NORDIC, {(ada, Limb.LEFT): 380, (ada, Limb.RIGHT): None}
    )
    assert not saved.changes_records
    weekly(load, [410])
    assert load.column("value", "tests") == [380]
    club.edits.type_results(day(0), NORDIC, {(ada, Limb.LEFT): 385})
    assert load.column("value", "tests") == [385]
    club.history.undo()
    club.history.undo(saved.change)
    assert load.column("value", "tests") == [410, 400]


@pytest.mark.parametrize(
    ("on", "value", "why"),
    [(day(0), 0, "leave a failed test empty"), (day(0), np.inf, "below"), (day(999), 1, "today")],
)
def test_refusals(load, club, on, value, why):
    ada = weekly(load, [400])
    with pytest.raises(FieldError, match=why):
        club.edits.type_results(on, NORDIC, {(ada, Limb.LEFT): value})


def test_giving_the_unit_that_a_file_left_out(load, club):
    load("Player,Date,CMJ\nAda,2025-03-13,10")
    define(club, Measure("CMJ", PLAIN_MEASURE, ""), unit="inches")
    load("Player,Date,cmj (cm)\nAda,2025-03-20,26")
    assert club.reports.table("tests")[["test", "value", "unit"]].to_numpy().tolist() == [
        ["CMJ", 25.4, "cm"],
        ["CMJ", 26, "cm"],
    ]


def test_the_clubs_own_test(load, club):
    ada, reach = weekly(load, [400]), Measure("Toe reach", PLAIN_MEASURE, "mm")
    record = club.edits.define_test(Definition(test="Toe reach", unit="mm")).record
    club.edits.type_results(day(1), reach, {(ada, Limb.BOTH): 0})
    for name in ("toe REACH", " "):
        with pytest.raises(FieldError, match="name"):
            club.edits.define_test(Definition(test=name))
    define(club, reach, test="Floor reach", unit="cm", better=Better.LOWER)
    assert club.reports.table("tests").iloc[-1].tolist()[2:] == [
        "Floor reach",
        "Result",
        "",
        0,
        "cm",
    ]
    with pytest.raises(FieldError, match="1 result"):
        club.edits.delete_test(record)
    club.edits.type_results(
        day(1), Measure("Floor reach", "Result", "cm"), {(ada, Limb.BOTH): None}
    )
    club.edits.delete_test(record)
    assert list(club.screening.results().definitions) == [NORDIC]


def test_results_follow_a_merge_into_the_export_and_go_with_erasure(load, club, tmp_path):
    ada, other = weekly(load, [401.25]), weekly(load, [399, 402.75], "Quill")
    bo = weekly(load, [333], "Bo", right=334)
    club.edits.type_results(day(20), NORDIC, {(other, Limb.LEFT): 403.125})
    club.edits.merge_players(other, ada)
    (kept,) = set(club.screening.results().names) - {bo}
    club.reports.export_player(kept, tmp_path / "ada.zip")
    exported = ZipFile(tmp_path / "ada.zip").read("tests.csv").decode()
    assert all(text in exported for text in ("401.25", "402.75", "403.125"))
    assert not any(text in exported for text in ("399", "333"))
    club.backups.erase(kept)
    assert load.column("value", "tests") == [333, 334]
    held = b"".join(path.read_bytes() for path in club.folder.rglob("*") if path.is_file())
    assert not any(figure in held for figure in (b"402.75", b"403.125"))
