"""The model's terms and the squad's loose ends, in a physio's words."""

import math
from collections.abc import Callable

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.advice import Advice, Tier
from pitchload_engine.domain.briefing import DayState, Estimate, Reason, Week
from pitchload_engine.domain.metrics import LOADS
from pitchload_engine.domain.text import count, day_text, span_text
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import REASONS, Assessor
from pitchload_engine.risk.features.selection import CONGESTION_DAYS
from pitchload_engine.risk.features.terms import is_muscle_injury
from pitchload_engine.workload.grid import Absence
from pitchload_engine.workload.rolling import ACUTE_DAYS

_NOTICEABLE = math.log(1.05)
_WORTH_LISTING = 1.15
_LOAD_JUMP = 1.5
_JUST_BACK_DAYS = 7
_MISSED_IN_A_ROW = 3
_RECENT_DAYS = 14


def _ago(days: int) -> str:
    return "today" if days == 0 else "yesterday" if days == 1 else f"{days} days ago"


def _an(label: str) -> str:
    return f"{'an' if label[0] in 'aeiou' else 'a'} {label}"


class Explainer(Struct, frozen=True):
    """For one player on one morning."""

    assessor: Assessor
    row: int
    column: int
    absences: list[Absence]

    @property
    def _ended(self) -> list[Absence]:
        return [
            spell for spell in self.absences if spell.is_time_loss and spell.back <= self.column
        ]

    def _dates(self, days: int, last: int) -> str:
        grid = self.assessor.grid
        return span_text(grid.day(last - days + 1), grid.day(last), year=False)

    def _return(self, raises: bool) -> str:
        last = max(self._ended, key=lambda spell: spell.back, default=None)
        if last is None or not raises:
            return "No recent return from injury"
        told = f"Back from {_an(last.injury.label)} {_ago(self.column - last.back)}"
        awaits = self.assessor.features.selection.awaits_first_match[self.row, self.column]
        # Only a club whose files name its matches can show that there has been none.
        if awaits and self.assessor.grid.match_day[self.row, : self.column].any():
            return f"{told}, with no match since"
        return told

    def _record(self, raises: bool) -> str:
        recent = [spell for spell in self._ended if self.column - spell.back <= 730]
        if not recent:
            return (
                "Injuries over two years ago"
                if raises and self._ended
                else "No time-loss injury on record in the last two years"
            )
        since = self.column - 730
        lost = len({day for s in recent for day in range(max(s.onset + 1, since), s.back)})
        told = count(len(recent), "injury", "injuries")
        # Without a return date, the days until the next recorded session are only a guess.
        if all(spell.injury.return_date for spell in recent):
            told += f" and {count(lost, 'day')} lost"
        told += " in the last two years"
        if not raises:
            return f"{told}: few for the minutes played"
        muscle = sum(map(is_muscle_injury, recent))
        if muscle and len(recent) > 1:
            return f"{told}, {'all' if muscle == len(recent) else muscle} of them muscle"
        return told

    def _last_match(self) -> str:
        minutes = self.assessor.features.selection.last_match_minutes[self.row, self.column]
        return f"Played {minutes:.0f} minutes in their last match, unlike their usual"

    def _missed(self, *, in_matches: bool) -> str:
        grid, fortnight = self.assessor.grid, slice(max(self.column - _RECENT_DAYS, 0), self.column)
        held = (grid.squad_day[self.row] & (grid.match_day[self.row] == in_matches))[fortnight]
        missed = int(self.assessor.features.selection.missed[self.row, fortnight][held].sum())
        one, many = ("match", "matches") if in_matches else ("training day", "training days")
        if not missed:
            return f"Missed {many} over a fortnight ago"
        return f"No data for {missed} of the squad's last {count(int(held.sum()), one, many)}"

    def _congestion(self) -> str:
        minutes = self.assessor.features.selection.recent_match_minutes[self.row, self.column]
        return (
            f"Played {minutes:.0f} match minutes, {self._dates(CONGESTION_DAYS, self.column - 1)}"
        )

    def _match_share(self) -> str:
        at = np.array([self.row]), np.array([self.column])
        if self.assessor.features.values(["match_share"], *at)[0, 0] > 0:
            return "Used to matches: has played most of the team's match time"
        return "Short of matches: has played under half of the team's match time"

    def reasons(
        self,
        effects: Floats,
        minutes: float,
        squad_minutes: float,
        times_usual: float,
        *,
        is_usual: bool,
    ) -> tuple[Reason, ...]:
        """Strongest first. Minutes count both through their term and as exposure."""
        found = dict(zip(REASONS, effects.tolist(), strict=True))
        found["minutes"] += math.log(minutes / squad_minutes)
        found["club"] = math.log(times_usual) - sum(found.values())
        age = self.assessor.features.age[self.row, self.column]
        minutes_text = (
            f"{'Usually plays' if is_usual else 'Planned for'} {minutes:.0f} minutes, "
            f"against the squad's {squad_minutes:.0f}"
            if minutes != squad_minutes
            else f"Usually plays {'fewer' if found['minutes'] > 0 else 'more'} match minutes than "
            "the squad"
        )
        # Worded only if shown: a week's plan asks for hundreds of sessions.
        texts: dict[str, Callable[[], str]] = {
            "club": lambda: "Adjusted by how estimates have turned out at this club",
            "return": lambda: self._return(found["return"] > 0),
            "record": lambda: self._record(found["record"] > 0),
            "missed": lambda: self._missed(in_matches=True),
            "missed training": lambda: self._missed(in_matches=False),
            "congestion": self._congestion,
            "match share": self._match_share,
            "position": lambda: "Goalkeeper",
            "minutes": lambda: minutes_text,
            "last match": self._last_match,
            "age": lambda: f"Aged {np.floor(age):.0f}",
            "load": lambda: "Their recent load, going by this club's past injuries",
            "wellness": lambda: "The latest wellness answers, going by this club's past injuries",
        }
        strongest = sorted(found, key=lambda name: -found[name])
        return tuple(
            Reason(texts[name](), math.exp(found[name]))
            for name in strongest
            if abs(found[name]) >= _NOTICEABLE
        )

    def absence(self) -> str | None:
        current = [s for s in self.absences if s.is_time_loss and s.onset <= self.column < s.back]
        if not current:
            return None
        injury = current[0].injury
        return f"{injury.label.capitalize()} on {day_text(injury.injury_date)}"

    def review(self, estimate: Estimate | None, week: Week | None) -> tuple[str, ...]:
        """Raised risk, and the facts that deserve a look whatever the model makes of them."""
        grid, found = self.assessor.grid, []
        recent = slice(max(self.column - _RECENT_DAYS, 0), self.column + 1)
        sessions = (grid.state[self.row, recent] == DayState.MEASURED) & grid.out[self.row, recent]
        if (clashes := np.flatnonzero(sessions & grid.played[self.row, recent])).size:
            day = day_text(grid.day(recent.start + clashes[-1]), year=False)
            found.append(f"Has a match on {day} while recorded as injured: check the return date")
        if estimate is None:
            return tuple(found)
        if estimate.tier != Tier.USUAL or estimate.advice == Advice.REST:
            found += [
                reason.text for reason in estimate.reasons[:3] if reason.factor >= _WORTH_LISTING
            ] or ["Several small factors add up"]
        if any(self.column - spell.back <= _JUST_BACK_DAYS for spell in self._ended):
            found.append(self._return(True))
        if week and week.acwr >= _LOAD_JUMP:
            # A week ends with the club's data, which may be days before the morning.
            dates = self._dates(ACUTE_DAYS, int(grid.placed.cells[1].max()))
            found.append(f"{week.metric.label}, {dates}: {week.acwr:.1f} times their recent level")
        held = np.flatnonzero(grid.squad_day[self.row, : self.column + 1])[-_MISSED_IN_A_ROW:]
        if (
            len(held) == _MISSED_IN_A_ROW
            and self.assessor.features.selection.missed[self.row, held].all()
            and not any(t.startswith("No data") for t in found)
        ):
            found.append(f"No data for the squad's last {_MISSED_IN_A_ROW} sessions")
        return tuple(dict.fromkeys(found))


def basis(assessor: Assessor, column: int) -> str:
    sessions, injuries = assessor.learned_from(column)
    rates = "this sport's" if assessor.prior.is_own_sport else "football's"
    start = (
        f"Estimates start from {rates} injury rates and from risk factors fitted on "
        f"{assessor.prior.fitted_on}"
    )
    if not assessor.features.outcomes.logged[:column].any():
        if any(spell.onset < column for spell in assessor.grid.absences):
            return f"{start}. The injuries on record count only as each player's own history."
        return (
            f"{start}. With no injury log, they can hardly tell players apart: "
            "add or import injuries."
        )
    told = (
        f"{start}, adjusted by this club's {count(sessions, 'session')} and "
        f"{count(injuries, 'non-contact injury', 'non-contact injuries')}."
    )
    kinds = set(assessor.training_sessions.is_match[:sessions].tolist())
    if len(kinds) == 1:
        other = "training" if True in kinds else "a match"
        told += f" None of those was {other}, so the risk of {other} rests on {rates} rates."
    return told


def notices(assessor: Assessor, column: int, data_through: int | None) -> tuple[str, ...]:
    found = []
    if data_through is None:
        found.append("There are no sessions up to this day.")
    elif column - data_through > 7:
        found.append(
            f"The last session is {column - data_through} days old, so recent load is unknown."
        )
    has_load = any(map(assessor.grid.placed.has_metric, ("played_minutes", *LOADS)))
    if data_through is not None and not has_load:
        found.append(
            "No session has minutes or a GPS figure, so there is no load to judge. "
            "Add a Minutes column to the file, and import it again."
        )
    onsets = [spell.onset for spell in assessor.grid.absences]
    if (
        onsets
        and data_through is not None
        and data_through - max(onsets) > 180
        and assessor.features.outcomes.logged[column]
    ):
        last = day_text(assessor.grid.day(max(onsets)))
        found.append(
            f"No injury has been recorded since {last}. "
            "If the log stops there, say so in Settings, or risks will read too low."
        )
    return tuple(found)
