"""A watch's or phone's activities as recordings, with only what was done on foot as running."""

import re
from datetime import datetime, timedelta

import numpy as np

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.errors import FileProblem
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.questions import Answers, Question, Unanswered
from pitchload_engine.domain.readings import TRACE, Source
from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count, day_text, fold
from pitchload_engine.domain.traces import Recording, Trace, to_metres
from pitchload_engine.readers.kinds.activities import Activity, Leg, Sample, parse_activities
from pitchload_engine.readers.kinds.clocks import Stretch, clock_notes, stretches
from pitchload_engine.readers.tables.documents import Document

# Strava's GPX files number their sports, and 1 is a ride.
_NOT_ON_FOOT = re.compile(
    r"^1$|cycl|cicl|bik|bici|ride|riding|mtb|\brad|velo|vtt|swim|schwimm|nata[ct]|nuoto|rowing|"
    r"paddl|kayak|canoe|raft|sail|surf|boat|diving|ski(?!ll|p)|snowboard|snowmobil|skat|"
    r"driving|motor|flying|glid|elliptical|stair|fitness.equipment"
)
# Sports that may cover no ground, so that no distance does not mean a dead unit.
_IN_ONE_PLACE = re.compile(r"training|strength|weight|workout|cardio|hiit|yoga|pilates|boxing")
_LONGEST_S = METRICS["minutes"].highest * 60
_BREAK = timedelta(milliseconds=1)


def _is_on_foot(leg: Leg) -> bool:
    sport = fold(leg.sport)
    if _NOT_ON_FOOT.search(sport):
        return False
    moved = leg.distance_m or any(sample.latitude or sample.speed_mps for sample in leg.samples)
    return bool(moved) or not _IN_ONE_PLACE.search(sport)


def _sport_name(leg: Leg) -> str:
    return "cycling" if leg.sport == "1" else leg.sport.replace("_", " ").lower()


def _samples(activity: Activity) -> list[Sample]:
    """Those of a leg that was not on foot keep their time alone."""
    samples: list[Sample] = []
    for leg in activity.legs:
        # A sample without a position ends a leg, so no distance is counted across to the next.
        if samples:
            samples.append(Sample(samples[-1].time + _BREAK, None, None, None))
        if _is_on_foot(leg):
            samples += leg.samples
        else:
            samples += [Sample(sample.time, None, None, None) for sample in leg.samples]
    return samples or [Sample(activity.legs[0].start, None, None, None)]


def _raw_trace(samples: list[Sample]) -> Trace:
    speed, latitude, longitude = np.array([sample[1:] for sample in samples], dtype=float).T
    seconds = np.array([(sample.time - samples[0].time).total_seconds() for sample in samples])
    return Trace(seconds, None if np.isnan(speed).all() else speed, *to_metres(latitude, longitude))


def _trace(raw: Trace, stretch: Stretch) -> Trace:
    rising = np.diff(stretch.time_s, prepend=-1) > 0
    indexes = stretch.indexes[rising]
    channels = (None if c is None else c[indexes] for c in (raw.speed_mps, raw.x_m, raw.y_m))
    return Trace(stretch.time_s[rising], *channels)


def _seconds(leg: Leg) -> float:
    """The device's timer, unless a jump of its clock has run it up."""
    if leg.seconds and leg.seconds <= _LONGEST_S:
        return leg.seconds
    if not leg.samples:
        return 0.0
    raw = _raw_trace(leg.samples)
    return sum(_trace(raw, stretch).recorded_s for stretch in stretches(raw, is_dated=False))


def _local(moment: datetime, activity: Activity) -> datetime:
    """By the zone that the file states, or else the computer's."""
    if activity.utc_offset is not None:
        return moment + activity.utc_offset
    return moment if moment.utcoffset() else moment.astimezone()


def _recordings(activity: Activity, source: Source, player: str) -> list[Recording]:
    legs, samples = activity.legs, _samples(activity)
    raw = _raw_trace(samples)
    is_timed = any(leg.seconds for leg in legs)
    found = stretches(raw, is_dated=not is_timed)
    recordings = []
    for stretch in found:
        began = samples[stretch.indexes[stretch.anchor]].time
        began -= timedelta(seconds=stretch.time_s[stretch.anchor])
        if is_timed and (stretch.jumps or len(samples) < 2) and legs[0].start.date() >= FIRST_DAY:
            began = legs[0].start
        if not FIRST_DAY <= began.date() <= LAST_DAY:
            cause = f"it is dated {day_text(began.date())}, so its times are not real"
            raise FileProblem(source.file, cause, "Export a recorded activity, not a route")
        local = _local(began, activity)
        source.notes.extend(clock_notes(player, stretch))
        recordings.append(
            Recording(
                source,
                player,
                local.date(),
                local.hour * 60 + local.minute + local.second / 60,
                _trace(raw, stretch),
                (int(stretch.indexes.min()) + 1, int(stretch.indexes.max()) + 1),
            )
        )
    if len(recordings) == 1:
        distance_m = sum(leg.distance_m or 0 for leg in legs) or None
        minutes = sum(map(_seconds, legs)) / 60
        recordings = [replace(recordings[0], distance_m=distance_m, minutes=minutes)]
    return [_with_sport(recording, legs) for recording in recordings if recording.minutes != 0]


def _with_sport(recording: Recording, legs: list[Leg]) -> Recording:
    others = [leg for leg in legs if not _is_on_foot(leg)]
    if not others:
        return recording
    sports = " and ".join(dict.fromkeys(map(_sport_name, others)))
    spent = f"{count(round(sum(map(_seconds, others)) / 60), 'minute')} of {sports}"
    if len(others) == len(legs):
        recording.source.notes.append(f"It holds {spent}: time trained, with no distance run.")
        title = sports.capitalize()
        return replace(recording, title=title, session_type=SessionType.TRAINING, is_on_foot=False)
    metres = sum(leg.distance_m or 0 for leg in others)
    within = f" The watch's total distance includes its {metres / 1000:.1f} km." if metres else ""
    recording.source.notes.append(f"It holds {spent}, which adds to no running figure.{within}")
    return replace(recording, title="Multisport", session_type=SessionType.TRAINING)


def read_watch_file(document: Document, data: bytes, answers: Answers) -> list[Recording]:
    source = Source(document.name, TRACE, ["Samples"])
    recordings = [
        recording
        for activity in parse_activities(document, data)
        for recording in _recordings(activity, source, answers.player or "")
    ]
    if not recordings:
        raise FileProblem(
            document.name, "it holds no timed samples", "Export a recorded activity, not a route"
        )
    if answers.player is None:
        raise Unanswered(document.name, [Question("player", "It names no player. Whose is it?")])
    return recordings
