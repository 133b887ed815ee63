"""What FIT, GPX and TCX files hold: activities, each of one leg or, in a multisport, several."""

import io
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from xml.etree import ElementTree

from msgspec import Struct, field

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.readers.tables.documents import Document, damaged

_DEGREES_PER_SEMICIRCLE = 180 / 2**31
_WIDEST_OFFSET = timedelta(hours=14)
_LONGEST_PAUSE = timedelta(hours=1)
"""Legs further apart than this are separate activities."""
_FIT_PLANS = ("course", "workout", "segment", "schedules")
_LINKS_TO_A_PLAN = ("/course/", "/courses/", "/route/", "/routes/")


class Sample(NamedTuple):
    time: datetime
    speed_mps: float | None
    latitude: float | None
    longitude: float | None


class Leg(Struct):
    """A FIT session, a TCX activity or a GPX segment, with the device's totals if any."""

    sport: str
    start: datetime
    end: datetime
    samples: list[Sample] = field(default_factory=list)
    distance_m: float | None = None
    seconds: float | None = None


class Activity(Struct, frozen=True):
    legs: list[Leg]
    utc_offset: timedelta | None = None


def parse_activities(document: Document, data: bytes) -> list[Activity]:
    if document.suffix == ".fit":
        return _fit(document.name, data)
    try:
        root = ElementTree.fromstring(data.lstrip())
        return (_gpx if document.suffix == ".gpx" else _tcx)(document.name, root)
    except (ElementTree.ParseError, ValueError, KeyError):
        raise damaged(document.name) from None


def _planned(name: str) -> FileProblem:
    cause = "it is a planned course or workout, which no one has run"
    return FileProblem(name, cause, "Export the recorded activity")


def _grouped(legs: list[Leg], utc_offset: timedelta | None = None) -> list[Activity]:
    activities: list[Activity] = []
    for leg in sorted(legs, key=lambda leg: leg.start):
        if activities and leg.start - activities[-1].legs[-1].end <= _LONGEST_PAUSE:
            activities[-1].legs.append(leg)
        else:
            activities.append(Activity([leg], utc_offset))
    return activities


def _sampled(sport: str, samples: list[Sample]) -> Leg:
    return Leg(sport, samples[0].time, samples[-1].time, samples)


def _fit_messages(name: str, data: bytes) -> dict[str, list[dict[str, Any]]]:
    import fitdecode  # Slow to load, and few clubs need it.

    messages: dict[str, list[dict[str, Any]]] = {
        kind: [] for kind in ("file_id", "record", "session", "sport", "activity")
    }
    try:
        with fitdecode.FitReader(
            io.BytesIO(data),
            check_crc=fitdecode.CrcCheck.RAISE,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        ) as frames:
            for frame in frames:
                if frame.frame_type == fitdecode.FIT_FRAME_DATA and frame.name in messages:
                    values = {
                        item.name: item.value for item in frame.fields if item.value is not None
                    }
                    messages[frame.name].append(values)
    except fitdecode.FitError:
        raise damaged(name) from None
    return messages


def _fit_sport(message: dict[str, Any]) -> str:
    sport, kind = str(message.get("sport", "")), str(message.get("sub_sport", "generic"))
    return kind if sport == "fitness_equipment" and kind != "generic" else sport


def _fit_sample(record: dict[str, Any]) -> Sample:
    latitude, longitude = (
        record[key] * _DEGREES_PER_SEMICIRCLE if key in record else None
        for key in ("position_lat", "position_long")
    )
    speed = record.get("enhanced_speed", record.get("speed"))
    return Sample(record["timestamp"], speed, latitude, longitude)


def _fit_leg(session: dict[str, Any]) -> Leg | None:
    seconds = session.get("total_timer_time", session.get("total_elapsed_time"))
    elapsed = timedelta(seconds=session.get("total_elapsed_time", seconds) or 0)
    start, written = session.get("start_time"), session.get("timestamp")
    if not isinstance(start, datetime):
        if not isinstance(written, datetime):
            return None
        start = written - elapsed
    distance_m = session.get("total_distance")
    return Leg(_fit_sport(session), start, start + elapsed, [], distance_m, seconds)


def _fit(name: str, data: bytes) -> list[Activity]:
    messages = _fit_messages(name, data)
    if any(file.get("type") in _FIT_PLANS for file in messages["file_id"]):
        raise _planned(name)
    timed = [
        record for record in messages["record"] if isinstance(record.get("timestamp"), datetime)
    ]
    samples = list(map(_fit_sample, timed))
    legs = sorted(filter(None, map(_fit_leg, messages["session"])), key=lambda leg: leg.start)
    for sample in samples if legs else []:
        begun = [leg for leg in legs if leg.start <= sample.time] or legs[:1]
        begun[-1].samples.append(sample)
    if samples and not legs:
        legs = [_sampled(next(map(_fit_sport, messages["sport"]), ""), samples)]
    offsets = [
        activity["local_timestamp"] - activity["timestamp"]
        for activity in messages["activity"]
        if all(isinstance(activity.get(key), datetime) for key in ("timestamp", "local_timestamp"))
    ]
    return _grouped(
        legs, next((offset for offset in offsets if abs(offset) <= _WIDEST_OFFSET), None)
    )


def _number(element: ElementTree.Element, path: str) -> float | None:
    text = (element.findtext(path) or "").strip()
    return float(text) if text else None


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text.strip())
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _gpx(name: str, root: ElementTree.Element) -> list[Activity]:
    # Planners give a course's points invented times, but link to its page.
    links = [link.get("href", "") for link in root.iterfind("{*}metadata/{*}link")]
    is_route = root.find("{*}rte") is not None and root.find("{*}trk") is None
    if is_route or any(part in link for link in links for part in _LINKS_TO_A_PLAN):
        raise _planned(name)
    legs = []
    for track in root.iterfind("{*}trk"):
        for segment in track.iterfind("{*}trkseg"):
            samples = [
                Sample(_moment(time), None, float(point.attrib["lat"]), float(point.attrib["lon"]))
                for point in segment.iterfind("{*}trkpt")
                if (time := point.findtext("{*}time"))
            ]
            if len(samples) > 1:
                legs.append(_sampled(track.findtext("{*}type", "").strip(), samples))
    return _grouped(legs)


def _tcx_leg(activity: ElementTree.Element) -> Leg | None:
    paths = (".//{*}Speed", ".//{*}LatitudeDegrees", ".//{*}LongitudeDegrees")
    samples = [
        Sample(_moment(time), *(_number(point, path) for path in paths))
        for point in activity.iterfind(".//{*}Trackpoint")
        if (time := point.findtext("{*}Time"))
    ]
    laps = activity.findall("{*}Lap")
    distance_m, seconds = (
        sum(_number(lap, path) or 0 for lap in laps) or None
        for path in ("{*}DistanceMeters", "{*}TotalTimeSeconds")
    )
    stated = [_moment(text) for lap in laps if (text := lap.get("StartTime"))]
    start = next(iter(stated + [sample.time for sample in samples[:1]]), None)
    if start is None:
        return None
    end = samples[-1].time if samples else start
    return Leg(activity.get("Sport", ""), start, end, samples, distance_m, seconds)


def _tcx(name: str, root: ElementTree.Element) -> list[Activity]:
    entries = root.findall("{*}Activities/*")
    if not entries and any(
        root.find(f"{{*}}{plan}") is not None for plan in ("Courses", "Workouts")
    ):
        raise _planned(name)
    # A MultiSportSession holds an Activity for each leg.
    found = [
        list(filter(None, map(_tcx_leg, entry.findall(".//{*}Activity") or [entry])))
        for entry in entries
    ]
    return [Activity(legs) for legs in found if legs]
