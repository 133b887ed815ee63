"""A case in a physio's words, for the window and for paper."""

from datetime import date
from enum import Enum

from msgspec import Struct

from pitchload_engine.domain.case_events import Attachment
from pitchload_engine.domain.cases import Case, CaseFile, CriterionState
from pitchload_engine.domain.injuries import Injury, SignOff
from pitchload_engine.domain.planning import Fixture
from pitchload_engine.domain.text import count, day_text, some, span_text

STARTING_POINT = "The shipped programmes are starting points to edit, not validated protocols."


class Step(Enum):
    """Each value is its button's text."""

    DIAGNOSE = "Enter the diagnosis…"
    START_REHAB = "Start rehab…"
    MOVE_ON = "Move on…"
    SYMPTOMS = "Free of symptoms…"
    SIGN_TRAINING = "Sign off to train…"
    SIGN_PLAY = "Sign off to play…"


class Next(Struct, frozen=True):
    text: str
    step: Step | None = None


def short_day(day: date) -> str:
    return f"{day:%a} {day_text(day, year=False)}"


def title(injury: Injury) -> str:
    site = injury.label.removesuffix("injury").strip()
    if injury.diagnosis:
        return f"{injury.diagnosis} ({site})" if site else injury.diagnosis
    return injury.label.capitalize()


def summary(case: Case) -> str:
    injury = case.injury
    parts = [title(injury), f"injured on {day_text(injury.injury_date)}"]
    if injury.return_date:
        parts.append(f"back on {day_text(injury.return_date)}")
    elif case.is_open:
        parts.append(f"day {(case.day - injury.injury_date).days}")
    return " · ".join(parts)


def _still_to_meet(file: CaseFile) -> str:
    every = len(file.criteria[file.stage or 0])
    return f"{len(file.unmet)} of {count(every, 'criterion', 'criteria')} still to meet"


def _in_rehab(file: CaseFile) -> Next | None:
    """None in the last stage, which a sign-off ends."""
    if file.events.programme is None or file.stage is None:
        return Next("Choose the stages of rehab", Step.START_REHAB)
    stages, held = file.events.programme.stages, file.case.stand_down
    if file.stage == len(stages) - 1:
        return None
    following = stages[file.stage + 1].name
    if file.unmet:
        return Next(f"{_still_to_meet(file)} before “{following}”")
    is_last_next = file.stage == len(stages) - 2
    if is_last_next and held and file.case.day < min(held.contact_from, held.ends):
        return Next(f"No training with contact before {short_day(held.contact_from)}")
    return Next(f"Every criterion is met. Move on to “{following}”?", Step.MOVE_ON)


def _stood_down(file: CaseFile) -> Next | None:
    case, held = file.case, file.case.stand_down
    if held is None or not case.is_open or (case.injury.override and not held.holds_on(case.day)):
        return None
    if case.injury.symptom_free_from is None:
        until = f"No match before {short_day(held.ends)}. " if held.holds_on(case.day) else ""
        return Next(f"{until}Have the symptoms gone?", Step.SYMPTOMS)
    if case.injury.return_date:
        return Next(f"No match before {short_day(held.ends)}")
    if case.day < held.contact_from and file.stage is not None and not _in_rehab(file):
        return Next(f"No training with contact before {short_day(held.contact_from)}")
    return None


def next_step(file: CaseFile) -> Next:
    """The one thing to decide."""
    case, injury = file.case, file.case.injury
    if injury.injury_date > case.day:
        return Next("This injury is later than the day in view")
    if stood_down := _stood_down(file):
        return stood_down
    if injury.play_sign_off:
        signed = injury.play_sign_off
        return Next(f"Signed off to play by {signed.clinician} on {day_text(signed.day)}")
    if injury.training_sign_off:
        ready = f"{_still_to_meet(file)} before playing" if file.unmet else "Ready to play?"
        return Next(f"Training again. {ready}", Step.SIGN_PLAY)
    if not case.is_open:
        lost = f", after {count(case.days_out, 'day')} out" if injury.return_date else ""
        return Next(f"This case is closed{lost}")
    if case.expected and case.expected <= case.day:
        when = "today" if case.expected == case.day else f"on {short_day(case.expected)}"
        return Next(f"Expected back {when}. Fit to train, or a new date?", Step.SIGN_TRAINING)
    if (
        injury.body_area == "head"
        and not (case.diagnosis or case.stand_down)
        and file.stage is None
    ):
        return Next("A head injury. If concussion is suspected, enter it", Step.DIAGNOSE)
    if not injury.diagnosis and file.stage is None:
        return Next("What is the diagnosis?", Step.DIAGNOSE)
    return _in_rehab(file) or Next("In the last stage. Fit to train in full?", Step.SIGN_TRAINING)


def _fixtures(fixtures: tuple[Fixture, ...]) -> str:
    names = [f"{f.opponent or 'a match'} ({day_text(f.day, year=False)})" for f in fixtures]
    return some(names, 3)


def fixtures(case: Case) -> str:
    parts = []
    if case.fixtures_missed:
        parts.append(f"Likely to miss {_fixtures(case.fixtures_missed)}.")
    if case.fixtures_in_doubt:
        parts.append(f"In doubt for {_fixtures(case.fixtures_in_doubt)}.")
    return " ".join(parts)


def forecast(case: Case) -> str:
    if case.forecast is None or case.forecast.early == case.forecast.late:
        return ""
    early, late = case.forecast.early, case.forecast.late
    between = span_text(early, late, year=(late - case.day).days > 180)
    return f"Forecast: {short_day(case.forecast.likely)}.\n8 in 10 are back from {between}."


def stand_down(case: Case) -> list[str]:
    held, injury = case.stand_down, case.injury
    if held is None:
        return []
    lines = [
        f"No contact before {day_text(held.contact_from)}, and no match before "
        f"{day_text(held.play_from)}.",
        f"Free of symptoms at rest from {day_text(injury.symptom_free_from)}."
        if injury.symptom_free_from
        else "These are the earliest dates: no day is on record for the end of symptoms.",
    ]
    if held.early_return and injury.return_date:
        lines.append(f"The return on record, {day_text(held.early_return)}, is earlier than that.")
    return lines


def signed(sign_off: SignOff) -> str:
    comment = f": {sign_off.comment}" if sign_off.comment else ""
    return f"{sign_off.clinician}, {day_text(sign_off.day)}{comment}"


def reading(state: CriterionState) -> str:
    if state.trend is None:
        return ""
    if state.reading is None:
        return "No data"
    return f"{state.reading.percent:.0f}% on {day_text(state.reading.day, year=False)}"


def judged(state: CriterionState) -> str:
    if state.judgement is None:
        return ""
    verdict = "met" if state.judgement.is_met else "not met"
    return f"Judged {verdict} by {state.judgement.by}, {day_text(state.judgement.day)}"


def size(attachment: Attachment) -> str:
    kilobytes = max(attachment.size_bytes / 1000, 1)
    return f"{kilobytes:.0f} kB" if kilobytes < 1000 else f"{kilobytes / 1000:.1f} MB"
