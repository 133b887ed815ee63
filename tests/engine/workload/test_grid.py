import pytest

from helpers import csv_of, day

SQUAD = ["Ada", "Bea", "Cleo", "Dee"]


def train(load, offsets, players=SQUAD, header="Player,Date,Minutes,Distance", value=4000):
    load(csv_of(header, [(name, day(n), 60, value) for n in offsets for name in players]))


def days_of(club, name):
    table = club.reports.table("days")
    return table[table["player"] == name]


def test_rest_is_kept_apart_from_unknown(load, club):
    train(load, [0, 2, 9, 10])
    train(load, [3], SQUAD[1:])
    ada = days_of(club, "Ada")
    assert ada["state"].tolist() == [
        "measured",
        "rest",
        "measured",
        *["unknown"] * 6,
        "measured",
        "measured",
    ]
    assert ada["distance_m"].fillna(-1).tolist() == [4000, 0, 4000, *[-1] * 6, 4000, 4000]


def test_one_players_extra_run_leaves_the_others_at_rest(load, club):
    train(load, [0, 2])
    train(load, [1], ["Bea"])
    assert days_of(club, "Ada")["state"].tolist() == ["measured", "rest", "measured"]


def test_another_teams_training_is_not_a_missed_session(load, club):
    load(
        csv_of(
            "Player,Date,Team,Minutes",
            [("Ada", day(0), "A", 60), ("Bea", day(1), "B", 60), ("Ada", day(2), "A", 60)],
        )
    )
    assert days_of(club, "Ada")["state"].tolist() == ["measured", "rest", "measured"]


def test_an_absence_has_no_load_and_its_sessions_are_rehab(load, club):
    train(load, [0, 2, 3])
    train(load, [1], SQUAD[1:])
    load(f"Player,Injury date,Return date\nAda,{day(0)},{day(3)}\n")
    assert days_of(club, "Ada")["state"].tolist() == ["measured", "out", "measured", "measured"]
    sessions = club.reports.table("sessions")
    assert sessions[sessions["player"] == "Ada"]["session_type"].tolist() == [
        "training",
        "rehab",
        "training",
    ]


def test_a_failed_unit_hides_the_days_distance_but_a_gym_session_does_not(load, club):
    load(
        csv_of(
            "Player,Date,Session,Minutes,Distance",
            [
                ("Ada", day(0), "AM", 60, 4000),
                ("Ada", day(0), "PM", 50, 0),
                ("Ada", day(1), "AM", 60, 4000),
            ],
        )
    )
    load(csv_of("Player,Date,Minutes,RPE", [("Ada", day(1), 60, 5), ("Ada", day(1), 30, 4)]))
    assert load.column("distance_m", "days") == [None, 4000]
    assert load.column("srpe", "days") == [None, 420]


def test_a_new_threshold_is_marked_and_does_not_pass_for_a_spike(load, club):
    train(load, range(35), header="Player,Date,Minutes,Distance > 21 km/h (m)", value=200)
    train(load, range(35, 70), header="Player,Date,Minutes,Distance > 18 km/h (m)", value=500)
    acwr = days_of(club, "Ada")["hsr_m_acwr_coupled"]
    assert acwr.dropna().tolist() == pytest.approx([1] * 16)
    history = club.reports.briefing(days=36).players[0].history
    assert not history.redefined.any()
    club.edits.set({"load-metric": "hsr_m"})
    assert club.reports.briefing(days=36).players[0].history.redefined.nonzero()[0].tolist() == [0]
