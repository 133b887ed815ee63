import json
import math

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from helpers import csv_of, day
from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.load_report import Period
from pitchload_engine.reports.load_report import load_table
from pitchload_engine.reports.load_workbook import write_workbook

NAMES = ["Ana", "Bea", "Cat", "Dee"]
HEADER = "player,date,type,minutes,distance (m),max speed (m/s)"


def training(offset, metres=5000, names=NAMES):
    return [(name, day(offset), "training", 60, metres, 7 + offset / 10) for name in names]


def figures(report, key="distance_m"):
    return {row.name: row.figures[key] for row in report.rows}


def test_totals_add_up_and_top_speed_does_not(club, load):
    load(csv_of(HEADER, training(0) + training(1, 3000) + training(2, 100)))
    report = club.loads.report(Period(day(0), day(1)))
    assert [measure.key for measure in report.measures] == [
        "minutes",
        "distance_m",
        "max_speed_mps",
    ]
    assert {(f.value, f.mark) for f in figures(report).values()} == {(8000, "")}
    assert figures(report, "max_speed_mps")["Ana"].value == pytest.approx(7.1)
    assert report.description == "2 training days"


def test_a_missed_day_is_marked_and_never_counted_as_zero(club, load):
    load(csv_of(HEADER, training(0) + training(1, 3000, NAMES[:3]) + training(3)))
    one_day = club.loads.report(Period(day(1), day(1)))
    assert math.isnan(figures(one_day)["Dee"].value)
    assert one_day.squad.figures["distance_m"].value == 3000
    # The squad's day off, between, hides nothing.
    week = club.loads.report(Period(day(0), day(3)))
    assert (figures(week)["Dee"].value, figures(week)["Dee"].mark) == (10000, "≥")
    assert (figures(week)["Ana"].value, figures(week)["Ana"].mark) == (13000, "")
    table = load_table(week).set_index("player")
    assert table["days_missing"].tolist() == [0, 0, 0, 1]
    assert table.loc["Dee", "partial"] == "played_minutes; distance_m"
    assert table["hsr_m"].isna().all()


def test_a_failed_unit_is_estimated_and_marked(club, load):
    failed = [("Dee", day(1), "training", 30, "", "")]
    load(csv_of(HEADER, training(0) + training(1, 3000, NAMES[:3]) + failed))
    dee = figures(club.loads.report(Period(day(0), day(1))))["Dee"]
    assert (dee.value, dee.mark) == (5000 + 1500, "≈")


def test_it_says_where_the_data_end(club, load):
    load(csv_of(HEADER, training(0) + training(1)))
    report = club.loads.report(Period.week_of(day(0)))
    assert report.dates == "3 to 4 Mar 2025"
    assert report.notes == ("There is no data after 4 Mar 2025.",)
    empty = club.loads.report(Period(day(5), day(9)))
    assert not empty.rows
    assert "4 Mar 2025" in empty.why_empty
    assert club.loads.latest().covered == Period(day(1), day(1))
    assert club.loads.between(None, day(0), None).covered == Period(day(0), day(0))
    with pytest.raises(PitchloadError, match="before the first"):
        club.loads.between(day(1), day(0), None)


def test_an_empty_club_is_told_what_to_do(club):
    assert "Import" in club.loads.latest().why_empty
    assert list(load_table(club.loads.latest()))[:5] == [
        "player", "sessions", "minutes", "distance_m", "hsr_m",
    ]  # fmt: skip
    assert not club.loads.week().players


def test_one_of_a_days_two_sessions(club, load):
    rows = [
        (name, day(0), start, 60, metres)
        for name in NAMES
        for start, metres in (("09:30", 4000), ("15:00", 2500))
    ]
    load(csv_of("player,date,start time,minutes,distance (m)", rows))
    whole = club.loads.report(Period(day(0), day(0)))
    assert whole.sessions == ("Training, morning", "Training, afternoon")
    assert figures(whole)["Ana"].value == 6500
    assert (
        figures(club.loads.report(Period(day(0), day(0), whole.sessions[1])))["Ana"].value == 2500
    )


def test_own_match_is_the_median_of_earlier_full_matches(club, load):
    played = {"Ana": (9000, 9400, 11000), "Bea": (10000, 10200, 10400)}
    rows = [
        (name, day(7 * week + 5), "match", 90, metres, 8)
        for name, distances in played.items()
        for week, metres in enumerate(distances)
    ]
    later = [("Ana", day(26), "match", 90, 12000, 8)]
    load(csv_of(HEADER, rows + training(22, 4700, NAMES[:3]) + later))
    found = figures(club.loads.report(Period(day(22), day(22))))
    assert (found["Ana"].of_match, found["Ana"].match_mark) == (0.5, "")
    assert (found["Cat"].of_match, found["Cat"].match_mark) == (4700 / 10100, "≈")


def test_groups_are_positions_with_keepers_first(club, load):
    load(csv_of(HEADER, training(0, 6000, NAMES[:1]) + training(0, 3000, NAMES[1:])))
    load("player,position\nAna,Defender\nBea,defender\nCat,Goalkeeper\n")
    groups = club.loads.latest().groups
    assert [(group.name, group.average.figures["distance_m"].value) for group in groups] == [
        ("Goalkeeper", 3000),
        ("Defender", 4500),
        ("No position", 3000),
    ]


def test_the_workbook_has_numbers_bars_and_no_formulas(club, load, tmp_path):
    names = ["=1+1", *NAMES]
    load(csv_of(HEADER, training(0, names=names) + training(1, 3000, names[:4])))
    write_workbook(club.loads.report(Period(day(0), day(1))), tmp_path / "load.xlsx")
    book = load_workbook(tmp_path / "load.xlsx")
    sheet = book.active
    assert sheet["A1"].value == "Load, 3 to 4 Mar 2025"
    rows = {row[0].value: row for row in sheet.iter_rows(min_row=4)}
    assert rows["Player"][3].value == "Distance (m)"
    assert (rows["Dee"][3].value, rows["Dee"][3].number_format) == (5000, '"≥ "#,##0')
    assert rows["Ana"][4].value == pytest.approx(7.1 * 3.6)
    bars = {str(cells.sqref): cells.rules[0].type for cells in sheet.conditional_formatting}
    assert bars["D6:D10"] == "dataBar"
    assert not any(cell.data_type == "f" for page in book for row in page for cell in row)
    assert pd.read_excel(tmp_path / "load.xlsx", engine="openpyxl")["distance_m"].sum() == 37000


def test_it_agrees_with_pandas_on_three_months_of_gps(club, load, shared):
    path = shared / "vendors" / "statsports" / "three_months.csv"
    load(path)
    rows = pd.read_csv(path).query("`Drill Title` == 'Entire Session'").drop_duplicates()
    rows["day"] = pd.to_datetime(rows["Session Date"], dayfirst=True).dt.date
    rows["minutes"] = pd.to_timedelta(rows["Total Time"]).dt.total_seconds() / 60
    rows["top"] = rows["Max Speed"] / 3.6
    days = sorted(rows["day"].unique())
    for first, last in ((days[0], days[-1]), (days[20], days[27]), (days[-1], days[-1])):
        expected = (
            rows[rows["day"].between(first, last)]
            .groupby("Player Name")
            .agg(
                sessions=("day", "size"),
                minutes=("minutes", "sum"),
                distance_m=("Distance Total", "sum"),
                hsr_m=("High Speed Running (Absolute)", "sum"),
                max_speed_mps=("top", "max"),
            )
        )
        table = load_table(club.loads.report(Period(first, last))).set_index("player")
        assert table["sessions"].sum() == expected["sessions"].sum()
        np.testing.assert_allclose(table.loc[expected.index, list(expected)], expected, rtol=1e-5)


def test_it_agrees_with_pandas_on_soccermons_ratings(club, load, shared):
    path = shared / "soccermon" / "training-load" / "session.json"
    load(path)
    answers = json.loads(path.read_text())
    rows = pd.DataFrame([{"player": name, **row} for name in answers for row in answers[name]])
    rows = rows[pd.to_datetime(rows["date"], dayfirst=True).between("2021-05-01", "2021-08-31")]
    expected = rows.groupby("player").agg(
        sessions=("rpe", "size"),
        minutes=("duration", "sum"),
        srpe=("srpe", "sum"),
        rpe=("rpe", "mean"),
    )
    period = Period(pd.Timestamp("2021-05-01").date(), pd.Timestamp("2021-08-31").date())
    table = load_table(club.loads.report(period)).set_index("player")
    np.testing.assert_allclose(table.loc[expected.index, list(expected)], expected)


def test_a_change_of_threshold_is_said(club, load):
    header = "player,date,minutes,distance (m),{}"
    for offset, column in enumerate(["distance > 19.8 km/h", "distance > 18 km/h"]):
        load(csv_of(header.format(column), [(name, day(offset), 60, 5000, 300) for name in NAMES]))
    report = club.loads.report(Period(day(0), day(1)))
    assert report.notes == (
        "The vendor or threshold changed within these dates: high-speed running.",
    )
    assert not club.loads.report(replace(report.asked, first=day(1))).notes


def test_a_title_that_one_player_has_twice_in_a_day_stays_private(club, load):
    rows = [(name, day(0), "10:00", "Squad", 60) for name in NAMES]
    rows += [("Dee", day(0), start, "Groin strengthening", 20) for start in ("13:00", "15:00")]
    load(csv_of("player,date,start time,session title,minutes", rows))
    assert load.column("title").count("Groin strengthening") == 2
    report = club.loads.report(Period(day(0), day(0)))
    assert "Groin" not in repr((report.description, report.sessions))


@pytest.mark.parametrize("title", ["Hamstring group", "Post-op", "Non-contact", "Gym, Dee's ACL"])
@pytest.mark.parametrize("apart", [2, 4])
def test_a_shared_title_is_shown_only_if_its_words_are_plain(club, load, title, apart):
    rows = [(name, day(0), "10:00", "MD-2 Pitch", 60) for name in [*NAMES, "Eve"]]
    rows += [(name, day(0), "15:00", f'"{title}"', 20) for name in NAMES[:apart]]
    load(csv_of("player,date,start time,session title,minutes", rows))
    assert load.column("title").count(title) == apart
    assert club.loads.latest().sessions == ("MD-2 Pitch", "Training")
    second = club.loads.report(Period(day(0), day(0), "Training"))
    assert [row.figures["minutes"].value for row in second.rows] == [20] * apart
    assert title not in repr(second)


def test_groups_whose_titles_are_not_shown_stay_apart(club, load):
    rows = [(name, day(0), "Calf loading", 50) for name in [*NAMES[:2], "Eve"]]
    rows += [(name, day(0), "Achilles", 20) for name in NAMES[2:]]
    load(csv_of("player,date,session title,minutes", rows))
    whole = club.loads.latest()
    assert (whole.description, whole.sessions) == ("Training", ("Training", "Training 2"))
    second = club.loads.report(Period(day(0), day(0), "Training 2"))
    assert [row.name for row in second.rows] == ["Cat", "Dee"]


def test_a_medical_position_or_measure_is_left_out(club, load):
    rows = [(name, "Forward", day(0), 60, 7, 30) for name in NAMES[:2]]
    rows += [(name, "Rehab group", day(0), 60, 4, 10) for name in NAMES[2:]]
    header = "player,position,date,minutes,Knee pain,Jumps made"
    load(csv_of(header, rows), columns={"Knee pain": "own", "Jumps made": "own"})
    assert len(club.records().own_measures) == 2
    report = club.loads.latest()
    assert [group.name for group in report.groups] == ["Forward", "No position"]
    assert [measure.label for measure in report.measures][1:] == ["Jumps made"]
