"""FIT, GPX and TCX files, written here byte by byte."""

import struct
from datetime import UTC, date, datetime, timedelta

import pytest
from fitdecode.utils import compute_crc

from pitchload_engine.domain.errors import FileProblem

NOON = datetime(2025, 3, 13, 12, tzinfo=UTC)
DEGREE_M = 111_195
RUNNING, CYCLING, SWIMMING, TRAINING = 1, 2, 5, 10
DAY_S = 86400


def stamp(seconds):
    return f"{NOON + timedelta(seconds=seconds):%Y-%m-%dT%H:%M:%SZ}"


def steady(seconds, speed=3, at=0, from_m=0):
    """(seconds, metres north), once a second."""
    return [(at + s, from_m + s * speed) for s in range(seconds + 1)]


def track(*segments, sport=""):
    def point(seconds, metres):
        return (
            f'<trkpt lat="{50 + metres / DEGREE_M}" lon="5"><time>{stamp(seconds)}</time></trkpt>'
        )

    body = "".join(f"<trkseg>{''.join(point(*p) for p in points)}</trkseg>" for points in segments)
    return f"<trk><type>{sport}</type>{body}</trk>"


def gpx(*parts):
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1">{"".join(parts)}</gpx>'


def tcx(body):
    return f'<TrainingCenterDatabase xmlns="urn:tcx">{body}</TrainingCenterDatabase>'


def tcx_activity(sport, at, seconds, metres):
    return (
        f'<Activity Sport="{sport}"><Lap StartTime="{stamp(at)}">'
        f"<TotalTimeSeconds>{seconds}</TotalTimeSeconds><DistanceMeters>{metres}</DistanceMeters>"
        "</Lap></Activity>"
    )


def fit(*legs, file_type=4):
    """Each leg is (sport, start in seconds, seconds, speed); a speed of None has no samples."""

    def message(number, *fields):
        kinds = {"B": 0x00, "H": 0x84, "I": 0x86}
        layout = b"".join(bytes([n, struct.calcsize(form), kinds[form]]) for n, form, _ in fields)
        values = b"".join(struct.pack(f"<{form}", value) for _, form, value in fields)
        return struct.pack("<BxxHB", 0x40, number, len(fields)) + layout + b"\x00" + values

    body = message(0, (0, "B", file_type))
    for sport, at, seconds, speed in legs:
        start = int(NOON.timestamp()) - 631_065_600 + at
        for second in range(seconds if speed else 0):
            body += message(20, (253, "I", start + second), (6, "H", speed * 1000))
        totals = (7, "I", seconds * 1000), (8, "I", seconds * 1000)
        metres = (9, "I", seconds * (speed or 0) * 100)
        body += message(18, (2, "I", start), (5, "B", sport), *totals, metres)
    data = struct.pack("<BBHI4s", 12, 16, 2100, len(body), b".FIT") + body
    return data + struct.pack("<H", compute_crc(data))


def figures(load, *names):
    return [load.column(name) for name in names]


def test_gpx_counts_distance_and_minutes_within_segments_only(load):
    load(gpx(track(steady(60), steady(60, at=1800, from_m=900))), "a.gpx", player="Ada")
    assert figures(load, "distance_m", "minutes") == [[pytest.approx(360, abs=2)], [2]]


@pytest.mark.parametrize(("at", "from_m"), [
    (300 + 1200, 4000),  # Twenty minutes without samples.
    (300 + 90, 1100),
    (300 + 30 * DAY_S, 903),  # The clock jumps, forwards or back.
    (300 - 3600, 903),
    (300 - 200, 903),
    (301, 5000),  # The position jumps, far or just too fast.
    (301, 918),
    (301, 911),
])  # fmt: skip
def test_a_gap_or_a_jump_adds_no_distance_speed_or_minutes(load, at, from_m):
    load(gpx(track(steady(300) + steady(300, at=at, from_m=from_m))), "a.gpx", player="Ada")
    assert load.column("distance_m") == [pytest.approx(1800, abs=5)]
    assert load.column("minutes") == [pytest.approx(10, abs=0.02)]
    assert load.column("max_speed_mps") == [pytest.approx(3, abs=0.05)]
    assert figures(load, "date", "hsr_m") == [[date(2025, 3, 13)], [0]]


def test_a_real_sprint_sampled_once_a_second_is_kept(load):
    metres = [0]
    for speed in [1] * 60 + [4, 7, 9, 9, 6, 3] + [1] * 60:
        metres.append(metres[-1] + speed)
    load(gpx(track(list(enumerate(metres)))), "a.gpx", player="Ada")
    assert load.column("max_speed_mps") == [pytest.approx(9, abs=0.05)]


def test_a_clock_that_is_wrong_until_the_first_fix_does_not_date_the_run(load):
    receipt = load(gpx(track([(-9000 * DAY_S, 0), *steady(300)])), "a.gpx", player="Ada")
    assert load.column("date") == [date(2025, 3, 13)]
    assert "clock of Ada's recording jumps" in receipt.files[0].notes[0]


@pytest.mark.parametrize(("name", "content"), [
    ("a.gpx", gpx(track(steady(600)), track(steady(300, at=2 * DAY_S)))),
    ("b.gpx", gpx(track(steady(600) + steady(300, at=2 * DAY_S)))),
    ("a.fit", fit((RUNNING, 0, 600, 3), (RUNNING, 2 * DAY_S, 300, 3))),
    ("a.tcx", tcx("<Activities>" + tcx_activity("Running", 0, 600, 1800)
                  + tcx_activity("Running", 2 * DAY_S, 300, 900) + "</Activities>")),
], ids=lambda value: value if len(value) < 9 else "")  # fmt: skip
def test_each_activity_in_a_file_is_a_session(load, name, content):
    load(content, name, player="Ada")
    assert figures(load, "date", "minutes") == [[date(2025, 3, 13), date(2025, 3, 15)], [10, 5]]
    assert load.column("distance_m") == pytest.approx([1800, 900], abs=2)
    assert not load(content, name, player="Ada").changed


@pytest.mark.parametrize(("name", "content"), [
    ("ride.gpx", gpx(track(steady(600, 7), sport="road_biking"))),
    ("strava.gpx", gpx(track(steady(600, 7), sport="1"))),
    ("ride.fit", fit((CYCLING, 0, 600, 7))),
    ("swim.fit", fit((SWIMMING, 0, 600, 1))),
    ("gym.fit", fit((TRAINING, 0, 600, None))),
    ("ride.tcx", tcx(f"<Activities>{tcx_activity('Biking', 0, 600, 4200)}</Activities>")),
], ids=lambda value: value if len(value) < 12 else "")  # fmt: skip
def test_another_sport_adds_minutes_and_no_running(load, name, content):
    receipt = load(content, name, player="Ada")
    found = figures(load, "minutes", "distance_m", "hsr_m", "max_speed_mps")
    assert found == [[10], [0], [0], [None]]
    assert "no distance run" in receipt.files[0].notes[0]


def test_the_ride_in_a_multisport_is_no_sprinting(load):
    load(fit((RUNNING, 0, 300, 3), (CYCLING, 300, 600, 9)), "a.fit", player="Ada")
    assert figures(load, "minutes", "hsr_m", "max_speed_mps") == [[15], [0], [3]]


def test_a_ride_that_names_no_sport_is_no_sprinting(load):
    load(gpx(track(steady(600, 9))), "a.gpx", player="Ada")
    assert figures(load, "sprint_m", "max_speed_mps") == [[None], [None]]


@pytest.mark.parametrize(("name", "content"), [
    ("a.fit", fit((RUNNING, 0, 60, 3), file_type=6)),
    ("a.tcx", tcx(f"<Courses><Course><Trackpoint><Time>{stamp(0)}</Time></Trackpoint></Course></Courses>")),  # noqa: E501
    ("a.gpx", gpx('<rte><rtept lat="50" lon="5"/></rte>')),
    ("b.gpx", gpx('<metadata><link href="https://example.org/course/1"/></metadata>', track(steady(9)))),  # noqa: E501
], ids=lambda value: value if len(value) < 9 else "")  # fmt: skip
def test_a_course_is_refused(load, name, content):
    with pytest.raises(FileProblem, match="planned course"):
        load(content, name, player="Ada")


def test_a_ride_is_a_session_beside_that_days_training(load):
    load("Player,Date,Minutes,Distance (m)\nAda,2025-03-13,60,5000\n")
    load(fit((CYCLING, 0, 600, 7)), "a.fit", player="Ada")
    assert sorted(load.column("minutes")) == [10, 60]
