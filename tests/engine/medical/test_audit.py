import io
from datetime import date

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from scipy.stats import binomtest

from helpers import TODAY, csv_of, day
from pitchload_desktop.cli import grammar
from pitchload_desktop.features.injuries import audit_wording
from pitchload_engine.domain.injuries import Injury, recurrence, severity
from pitchload_engine.medical import audits
from pitchload_engine.workload.grid import build_grid
from pitchload_models import rates


def season(club, last=400):
    return audits.season(club.risk.features(day(last)), day(-999), day(999))


def test_24_cases_in_660_hours(load, club):
    weeks = range(0, 280, 7)
    load(
        csv_of(
            "Player,Date,Type,Minutes",
            [(f"P{p}", day(n), "match", 90) for n in weeks for p in range(11)],
        )
    )
    load(
        csv_of(
            "Player,Injury date,Return date",
            [(f"P{i % 11}", day(n), day(n + 7)) for i, n in enumerate(weeks[5:29])],
        )
    )
    found = season(club)
    match = found.rates["match"]
    assert (match["injuries"], match["exposure_h"], match["days_lost"]) == (24, 660, 24 * 6)
    assert [round(match[f"incidence{end}"], 1) for end in ("", "_low", "_high")] == [
        36.4,
        23.3,
        54.1,
    ]
    assert match["burden_low"] == pytest.approx(6 * match["incidence_low"])
    assert found.severities["4-7 days"] == 24
    assert np.isnan(found.rates["training"]["incidence"])


def test_overlaps_count_once_open_cases_stay_open_and_rehab_is_not_exposure(load, club):
    load(csv_of("Player,Date,Minutes", [(name, day(n), 60) for n in range(20) for name in "ABCD"]))
    for injury in (
        Injury(1, day(2), day(9), "knee"),
        Injury(1, day(4), day(7), "hand"),
        Injury(2, day(15)),
        Injury(3, day(3), day(3)),
    ):
        club.edits.save_injury(injury)
    found = season(club, 19)
    row = found.rates["all"]
    assert (row["injuries"], row["still_open"], row["days_lost"]) == (3, 1, 6 + 2 + 4)
    assert row["exposure_h"] == 80 - 6 - 4
    assert row["availability"] == pytest.approx(1 - 10 / 80)
    assert (found.severities["0 days"], found.severities["still out"]) == (1, 1)


def test_sessions_from_long_before_the_log_do_not_dilute_it(load, club):
    load(csv_of("Player,Date,Minutes", [("A", day(n), 60) for n in range(400)]))
    assert season(club).covered is None
    load(f"Player,Injury date\nA,{day(300)}\n")
    row = season(club).rates["all"]
    assert (row["injuries"], row["exposure_h"]) == (1, 100)
    assert np.isnan(row["burden"])


@pytest.mark.parametrize(
    ("days", "name"),
    [
        (0, "0"),
        (1, "1-3"),
        (3, "1-3"),
        (4, "4-7"),
        (8, "8-28"),
        (29, "29-90"),
        (180, "91-180"),
        (181, "over 180"),
    ],
)
def test_severity_bins(days, name):
    assert severity(days) == f"{name} days"


def test_a_recurrence_is_the_same_site_and_type_after_a_return():
    first = [Injury(1, day(0), day(10), "thigh", "left", tissue="muscle")]
    assert recurrence(Injury(1, day(70), None, "thigh", "left"), first) == "early"
    assert recurrence(Injury(1, day(75), None, "thigh", "left"), first) == "late"
    for other in (
        Injury(1, day(5), None, "thigh", "left"),
        Injury(1, day(70), None, "thigh", "right"),
        Injury(1, day(70), None, "thigh", "left", tissue="bone"),
        Injury(1, day(70), None, "thigh", "left", is_recurrence=False),
    ):
        assert recurrence(other, first) is None


def test_the_ratio_of_two_seasons_has_the_exact_interval():
    ends = np.array(binomtest(30, 50).proportion_ci())
    assert rates.rate_ratio(30, 1000, 20, 2000) == pytest.approx([3, *(2 * ends / (1 - ends))])


def test_where_the_records_stop_an_open_case_stops_and_a_closed_one_counts_in_full(
    load, club, capsys
):
    load(csv_of("Player,Date,Minutes", [(name, day(n), 60) for n in range(20) for name in "ABC"]))
    load(f"Player,Injury date,Return date\nA,{day(15)},\nB,{day(18)},{day(49)}\n")
    assert grammar.main(["export", "audit", "--club", str(club.folder)]) == 0
    row = pd.read_csv(io.StringIO(capsys.readouterr().out), index_col="session_type").loc["all"]
    assert row[["injuries", "still_open", "days_lost"]].tolist() == [2, 1, 5 + 30]


@pytest.mark.parametrize(
    "header", ["Date of onset,Mode of onset,Tissue type", "Injury date,Onset,Tissue"]
)
def test_a_log_brings_its_tissue_and_mode_of_onset(load, header):
    load(f"Player,{header}\nAda,{day(3)},Acute,Tendon\n")
    found = [
        load.column(name, "injuries") for name in ("injury_date", "onset", "tissue", "diagnosis")
    ]
    assert found == [[day(3)], ["sudden"], ["tendon"], [None]]


def weeks_of(load, weekdays, weeks=range(10)):
    kinds = {n: "match" if n == 5 else "training" for n in weekdays}
    rows = [(p, day(7 * w + n), kinds[n], 60) for w in weeks for n in kinds for p in "ABCDEF"]
    load(csv_of("Player,Date,Type,Minutes", rows))


def log_of(load, *injuries):
    rows = [(name, day(n), day(n + 2), kind) for name, n, kind in injuries]
    load(csv_of("Player,Injury date,Return date,Session type", rows))


# On a match day, twice; on a training day; on a day off; and a match's, dated the day after.
INJURIES = [("A", 12, ""), ("B", 19, "training"), ("C", 22, ""), ("D", 30, ""), ("E", 41, "match")]


@pytest.mark.parametrize(
    ("weekdays", "counted", "left_out"),
    [((5,), [2, 1, 2], 3), ((1, 3), [1, 1, 1], 4), ((1, 3, 5), [2, 1, 4], 1)],
)
def test_no_injury_is_divided_by_hours_of_another_kind(load, club, weekdays, counted, left_out):
    weeks_of(load, weekdays)
    log_of(load, *INJURIES)
    found = season(club, 69)
    assert [row["injuries"] for row in found.rates.values()] == counted
    assert found.left_out == left_out
    assert sum(row["injuries"] for row in found.areas.values()) == counted[-1]


def test_training_counts_only_for_the_weeks_in_which_it_was_recorded(load, club):
    weeks_of(load, [5])
    weeks_of(load, [1, 3], range(3))
    load(csv_of("Player,Date,Type,Minutes", [("C", day(50), "training", 60)]))
    log_of(load, ("A", 8, "training"), ("B", 43, "training"), ("C", 50, "training"))
    found = season(club, 69)
    assert (found.rates["training"]["injuries"], found.rates["training"]["exposure_h"]) == (1, 36)
    assert found.left_out == 2


@pytest.mark.parametrize("year", [2205, TODAY.year + 1])
def test_days_that_are_yet_to_come_are_not_lost(load, club, year):
    weeks_of(load, [1, 3, 5])
    features = club.risk.features(day(69))
    records = replace(features.grid.records, injuries=[Injury(1, day(59), date(year, 5, 1))])
    features = replace(features, grid=build_grid(records, day(69)))
    found = audits.season(features, day(0), day(999))
    assert (found.rates["all"]["days_lost"], found.severities["still out"]) == (10, 1)


def test_an_injury_dated_in_the_future_does_not_prolong_the_open_cases(load, club):
    weeks_of(load, [1, 3, 5])
    records = replace(club.records(), injuries=[Injury(1, day(59)), Injury(2, date(2205, 5, 1))])
    assert audits.last_day(records) == day(69)


def test_seasons_are_compared_on_the_kind_of_session_that_both_recorded(load, club):
    weeks_of(load, [5])
    weeks_of(load, [1, 3, 5], range(52, 62))
    log_of(load, ("A", 12, "match"), ("A", 376, "match"))
    told = audit_wording.comparison(audits.audit(club.risk.features(day(440))))
    assert told.startswith("Match incidence is 1.00 times")


def test_an_injury_from_long_before_the_sessions_changes_no_figure(load, club):
    weeks_of(load, [1, 3, 5])
    log_of(load, *INJURIES)
    before = audits.table(season(club, 69))
    club.edits.save_injury(Injury(6, date(2006, 3, 1), date(2006, 5, 1)))
    pd.testing.assert_frame_equal(audits.table(season(club, 69)), before)
