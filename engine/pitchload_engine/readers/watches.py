"""FIT, GPX and TCX files from watches and phones."""

import io
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import numpy as np

from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.domain.questions import Answers, Question, Unanswered
from pitchload_engine.domain.readings import TRACE, Source
from pitchload_engine.domain.traces import Recording, Trace, to_metres
from pitchload_engine.readers.documents import Document, damaged

_DEGREES_PER_SEMICIRCLE = 180 / 2**31


@dataclass
class _Activity:
    samples: list[tuple[datetime, float | None, float | None, float | None]] = field(
        default_factory=list
    )
    """(time, speed, latitude, longitude)"""
    distance_m: float | None = None
    seconds: float | None = None
    utc_offset: timedelta | None = None

    def add_totals(self, metres: float | None, seconds: float | None) -> None:
        if metres is not None:
            self.distance_m = (self.distance_m or 0) + metres
        if seconds is not None:
            self.seconds = (self.seconds or 0) + seconds


def _fit(name: str, data: bytes) -> _Activity:
    import fitdecode  # Slow to load, and few clubs need it.

    activity = _Activity()
    try:
        with fitdecode.FitReader(
            io.BytesIO(data),
            check_crc=fitdecode.CrcCheck.RAISE,
            error_handling=fitdecode.ErrorHandling.IGNORE,
        ) as frames:
            for frame in frames:
                if frame.frame_type != fitdecode.FIT_FRAME_DATA:
                    continue
                values = {one.name: one.value for one in frame.fields if one.value is not None}
                if frame.name == "record" and isinstance(values.get("timestamp"), datetime):
                    latitude, longitude = (
                        values[key] * _DEGREES_PER_SEMICIRCLE if key in values else None
                        for key in ("position_lat", "position_long")
                    )
                    activity.samples.append(
                        (
                            values["timestamp"],
                            values.get("enhanced_speed", values.get("speed")),
                            latitude,
                            longitude,
                        )
                    )
                elif frame.name == "session":
                    activity.add_totals(
                        values.get("total_distance"), values.get("total_timer_time")
                    )
                elif frame.name == "activity" and all(
                    isinstance(values.get(key), datetime)
                    for key in ("timestamp", "local_timestamp")
                ):
                    offset = values["local_timestamp"] - values["timestamp"]
                    activity.utc_offset = offset if abs(offset) <= timedelta(hours=14) else None
    except fitdecode.FitError:
        raise damaged(name) from None
    return activity


def _number(element: ElementTree.Element, path: str) -> float | None:
    text = element.findtext(path)
    return float(text) if text else None


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text.strip())
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _gpx(root: ElementTree.Element) -> _Activity:
    activity = _Activity()
    for segment in root.iterfind(".//{*}trkseg"):
        points = [
            (_moment(time), None, float(point.attrib["lat"]), float(point.attrib["lon"]))
            for point in segment.iterfind("{*}trkpt")
            if (time := point.findtext("{*}time"))
        ]
        if points:
            activity.add_totals(None, (points[-1][0] - points[0][0]).total_seconds())
            # A sample without a position ends the segment, so no distance is counted across.
            activity.samples += [
                *points,
                (points[-1][0] + timedelta(milliseconds=1), None, None, None),
            ]
    return activity


def _tcx(root: ElementTree.Element) -> _Activity:
    activity = _Activity()
    for lap in root.iterfind(".//{*}Lap"):
        activity.add_totals(_number(lap, "{*}DistanceMeters"), _number(lap, "{*}TotalTimeSeconds"))
    paths = (".//{*}Speed", ".//{*}LatitudeDegrees", ".//{*}LongitudeDegrees")
    for point in root.iterfind(".//{*}Trackpoint"):
        if time := point.findtext("{*}Time"):
            speed, latitude, longitude = (_number(point, path) for path in paths)
            activity.samples.append((_moment(time), speed, latitude, longitude))
    return activity


def read_watch_file(document: Document, data: bytes, answers: Answers) -> Recording:
    if document.suffix == ".fit":
        activity = _fit(document.name, data)
    else:
        try:
            activity = (_gpx if document.suffix == ".gpx" else _tcx)(
                ElementTree.fromstring(data.lstrip())
            )
        except (ElementTree.ParseError, ValueError, KeyError):
            raise damaged(document.name) from None
    samples = sorted({sample[0]: sample for sample in activity.samples}.values())
    if len(samples) < 2:
        raise FileProblem(
            document.name, "it holds no timed samples", "Export a recorded activity, not a route"
        )
    if answers.player is None:
        raise Unanswered(document.name, [Question("player", "It names no player. Whose is it?")])
    first = samples[0][0]
    local = first.astimezone() if activity.utc_offset is None else first + activity.utc_offset
    speed, latitude, longitude = np.array([sample[1:] for sample in samples], dtype=float).T
    seconds = np.array([(sample[0] - first).total_seconds() for sample in samples])
    return Recording(
        Source(document.name, TRACE, ["Samples"]),
        answers.player,
        local.date(),
        local.hour * 60 + local.minute + local.second / 60,
        Trace(seconds, None if np.isnan(speed).all() else speed, *to_metres(latitude, longitude)),
        (1, len(samples)),
        distance_m=activity.distance_m,
        minutes=None if activity.seconds is None else activity.seconds / 60,
    )
