"""A case file's notes, attachments, expected return and sign-offs."""

import uuid
from datetime import date
from pathlib import Path

from pitchload_engine.domain.case_events import (
    LARGEST_ATTACHMENT_MB,
    LONGEST_NOTE,
    Attachment,
    Detachment,
    Note,
)
from pitchload_engine.domain.cases import Clearance
from pitchload_engine.domain.concussion import StandDown, stand_down
from pitchload_engine.domain.drafts import added, amended
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.errors import FieldError, PitchloadError
from pitchload_engine.domain.injuries import Injury, SignOff
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.rehab import StageMove
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.records.cases import case_events
from pitchload_engine.records.loading import load
from pitchload_engine.records.view import View
from pitchload_engine.store.tables import attachments
from pitchload_engine.workload.availability import in_force


def find_injury(view: View, record: int) -> Injury:
    injury = view.one(Injury, record)
    if injury is None:
        raise PitchloadError("That injury is no longer in the club.")
    return injury


def event(injury: Injury, value: object) -> Draft:
    return replace(added(value), player_id=injury.player_id, record=injury.record)


def check_day(view: View, injury: Injury, day: date) -> None:
    if day < injury.injury_date:
        raise FieldError("day", f"That is before the injury, on {day_text(injury.injury_date)}.")
    if day > view.today:
        raise FieldError("day", "That day is still to come.")


def checked_name(name: str) -> str:
    if not name.strip():
        raise FieldError("by", "Give the name of the person who is responsible for this.")
    return name.strip()


def checked_reason(comment: str, unmet: tuple[str, ...]) -> str:
    if unmet and not comment.strip():
        raise FieldError("comment", "Not every criterion is met. Say why you are going ahead.")
    return comment.strip()


def write_note(
    view: View, record: int, day: date, by: str, text: str, amends: str | None = None
) -> list[Draft]:
    """`amends` is the key of a note, whose earlier wording is kept."""
    injury, text = find_injury(view, record), text.strip()
    if not text:
        raise FieldError("text", "The note is empty.")
    if len(text) > LONGEST_NOTE:
        raise FieldError("text", f"A note holds {LONGEST_NOTE:,} characters. Attach a longer one.")
    check_day(view, injury, day)
    note = Note(key=amends or uuid.uuid4().hex, day=day, by=checked_name(by), text=text)
    if amends and any(versions[-1].note == note for versions in case_events(view, injury).notes):
        return []
    return [event(injury, note)]


def _contents(path: Path) -> bytes:
    largest = LARGEST_ATTACHMENT_MB * 10**6
    if not path.is_file():
        raise FieldError("file", f"{path.name} is not a file. To attach a folder, zip it first.")
    try:
        with path.open("rb") as file:
            contents = file.read(largest + 1)
    except OSError as error:
        raise FieldError("file", f"{path.name} cannot be read: {error.strerror}.") from None
    if not contents:
        raise FieldError("file", f"{path.name} is empty.")
    if len(contents) > largest:
        raise FieldError(
            "file",
            f"{path.name} is over {LARGEST_ATTACHMENT_MB} MB. Attach the report or the key images.",
        )
    return contents


def attach(view: View, record: int, paths: list[Path]) -> list[Draft]:
    """All of the files, or none."""
    injury, drafts = find_injury(view, record), []
    for path in paths:
        contents = _contents(path)
        digest = attachments.write(view.db, contents)
        name = path.name.encode(errors="replace").decode()
        attachment = Attachment(digest=digest, day=view.today, name=name, size_bytes=len(contents))
        drafts.append(event(injury, attachment))
    return drafts


def detach(view: View, record: int, digest: str) -> list[Draft]:
    return [event(find_injury(view, record), Detachment(digest))]


def expect_return(view: View, record: int, day: date | None) -> list[Draft]:
    """The date that the coach is told. It takes the place of any that a status gave."""
    injury = find_injury(view, record)
    if injury.as_known_on(view.today).return_date:
        raise FieldError("day", "The return is on record already.")
    if day and day <= injury.injury_date:
        raise FieldError("day", f"Give a day after the injury, on {day_text(injury.injury_date)}.")
    held = stand_down(injury, view.settings)
    if day and held and day < held.ends:
        raise FieldError("day", f"{held.text}.")
    after = replace(injury, return_date=None, expected_return=day).as_known_on(view.today)
    drafts = amended(injury, after)
    for status in in_force(load(view)):
        is_running = status.player_id == injury.player_id and status.last_day is None
        is_about_it = status.first_day >= injury.injury_date and status.status != Availability.ILL
        if is_running and is_about_it and (status.return_from or status.return_to):
            return [*drafts, added(replace(status, return_from=None, return_to=None))]
    return drafts


def set_symptom_free(view: View, record: int, day: date | None) -> list[Draft]:
    injury = find_injury(view, record)
    if day:
        check_day(view, injury, day)
    return amended(injury, replace(injury, symptom_free_from=day))


def _check_stand_down(held: StandDown, clearance: Clearance, day: date) -> None:
    if held.injury.override and held.injury.override.day <= day:
        return
    if held.injury.symptom_free_from is None:
        raise FieldError("day", "First record the day from which they were free of symptoms.")
    if clearance is Clearance.TRAINING and day < held.contact_from:
        raise FieldError("day", f"No training with contact before {day_text(held.contact_from)}.")
    if clearance is Clearance.PLAY and day < held.play_from:
        raise FieldError("day", f"{held.text}.")


def _into_the_last_stage(view: View, injury: Injury, signed: SignOff) -> list[Draft]:
    """It is taken to be full training, so whoever signs for that has moved the stage on."""
    events = case_events(view, injury)
    stages = events.programme.stages if events.programme else ()
    is_overtaken = any(move.day > signed.day for move in events.moves)
    if not stages or is_overtaken or events.stage_on(signed.day) == len(stages) - 1:
        return []
    return [event(injury, StageMove(day=signed.day, stage=stages[-1].name, by=signed.clinician))]


def sign_off(view: View, record: int, clearance: Clearance, signed: SignOff) -> list[Draft]:
    """Either return closes a case that is still open, on the day signed."""
    injury = find_injury(view, record)
    held, day = stand_down(injury, view.settings), signed.day
    check_day(view, injury, day)
    if held and clearance is not Clearance.OVERRIDE:
        _check_stand_down(held, clearance, day)
    comment = checked_reason(signed.comment, signed.unmet)
    signed = replace(signed, clinician=checked_name(signed.clinician), comment=comment)
    if clearance is Clearance.OVERRIDE:
        if held is None:
            raise PitchloadError("This injury has no stand-down.")
        if not comment:
            raise FieldError("comment", "Say why the stand-down should end early.")
        return amended(injury, replace(injury, override=signed))
    after = replace(injury, return_date=min(injury.return_date or day, day), expected_return=None)
    if clearance is Clearance.TRAINING:
        after = replace(after, training_sign_off=signed)
    else:
        after = replace(after, play_sign_off=signed)
    to_train, to_play = after.training_sign_off, after.play_sign_off
    if to_train and to_play and to_play.day < to_train.day:
        raise FieldError("day", "The return to play cannot come before the return to training.")
    return [*amended(injury, after), *_into_the_last_stage(view, injury, signed)]
