"""The stand-down after a concussion.

The default days are those of the UK's concussion guidelines for grassroots sport (2023). The day
of the injury is day 0.
"""

from datetime import date, timedelta

from msgspec import Struct

from pitchload_engine.domain.diagnoses import CONCUSSION, names_concussion
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.settings import Settings
from pitchload_engine.domain.text import day_text


class StandDown(Struct, frozen=True, kw_only=True):
    injury: Injury
    contact_from: date
    """The first day of training with a risk of head impact."""
    play_from: date
    """The first day of competition."""

    @property
    def ends(self) -> date:
        """The first day on which it no longer holds."""
        override = self.injury.override
        return min(self.play_from, override.day) if override else self.play_from

    def holds_on(self, day: date) -> bool:
        return self.injury.injury_date <= day < self.ends

    @property
    def early_return(self) -> date | None:
        """A return on record that came before contact was allowed, with no override by then."""
        back = self.injury.return_date
        return back if back and back < min(self.contact_from, self.ends) else None

    @property
    def text(self) -> str:
        return f"Concussion stand-down: no match before {day_text(self.ends)}"


def is_concussion(injury: Injury) -> bool:
    """By its diagnosis or, in a log that has only the consensus codes, by those."""
    if injury.diagnosis:
        return names_concussion(injury.diagnosis)
    return (injury.body_area, injury.tissue) == (CONCUSSION.body_area, CONCUSSION.tissue)


def stand_down(injury: Injury, settings: Settings) -> StandDown | None:
    """Until the symptoms are said to have gone, the days are the earliest possible."""
    if not is_concussion(injury):
        return None
    symptom_free = injury.symptom_free_from or injury.injury_date + timedelta(days=1)
    contact_from = symptom_free + timedelta(days=settings.concussion_symptom_free_days)
    play_from = injury.injury_date + timedelta(days=settings.concussion_days)
    if injury.symptom_free_from:
        play_from = max(play_from, contact_from)
    return StandDown(injury=injury, contact_from=min(contact_from, play_from), play_from=play_from)
