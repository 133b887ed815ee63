"""What a replay's limits picked out: their share of sessions, and how much riskier those were."""

import numpy as np
from msgspec import Struct

from pitchload_engine.domain.advice import NO_PROOF
from pitchload_engine.domain.text import count
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.features.exposure import Exposures
from pitchload_engine.risk.replays import Replay
from pitchload_engine.workload.grid import Flags

_FEWEST_INJURIES = 10
_FEWEST_IN_A_GROUP = 3
_RESAMPLES = 1000


class Contrast(Struct, frozen=True):
    """The injury rate of limited sessions, over that of the others. Chance is 1."""

    per_minute: float
    low: float
    high: float
    """The 95% interval of `per_minute`, from resampling players."""
    per_session: float

    @property
    def interval(self) -> str:
        return (
            f"{self.low:.1f} to {self.high:.1f}" if self.high < np.inf else f"from {self.low:.1f}"
        )


def contrast(sessions: Exposures, limited: Flags) -> Contrast:
    """Both groups must have sessions, and the others an injury."""
    players = np.unique(sessions.rows, return_inverse=True)[1]
    number = int(players.max()) + 1
    draws = np.random.default_rng(0).multinomial(number, np.full(number, 1 / number), _RESAMPLES)
    weights = np.vstack([np.ones(number), draws])
    injuries, minutes = (
        np.array([weights @ np.bincount(players, values * part) for part in (limited, ~limited)])
        for values in (sessions.injured, sessions.minutes)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = injuries[0] / minutes[0] / (injuries[1] / minutes[1])
    low, high = np.nanquantile(ratios[1:], [0.025, 0.975], method="nearest")
    per_session = sessions.injured[limited].mean() / sessions.injured[~limited].mean()
    return Contrast(float(ratios[0]), float(low), float(high), float(per_session))


class LimitRecord(Struct, frozen=True, kw_only=True):
    """For matches, or for training."""

    is_match: bool
    sessions: int
    limits: Floats
    """The minutes allowed in each session that was limited."""
    injuries: int
    """In the sessions that the injury log covers, as are the figures below."""
    caught: int
    by_chance: float
    contrast: Contrast | None
    """None with too few injuries."""

    @property
    def share(self) -> float:
        return len(self.limits) / self.sessions

    @property
    def counted(self) -> str:
        noun = "match appearance" if self.is_match else "training session"
        return f"{len(self.limits):,} of {count(self.sessions, noun)}"


def limit_records(replay: Replay, scored: Flags) -> list[LimitRecord]:
    """Matches and training apart, since a mix would only show that matches are riskier."""
    if replay.forecast is None:
        return []
    limited, records = np.isfinite(replay.limits), []
    for is_match in (True, False):
        if not (of_kind := replay.sessions.is_match == is_match).any():
            continue
        judged, picked = replay.sessions.take(of_kind & scored), limited[of_kind & scored]
        injuries, caught = int(judged.injured.sum()), int(judged.injured[picked].sum())
        can_compare = (
            injuries >= _FEWEST_INJURIES and min(caught, injuries - caught) >= _FEWEST_IN_A_GROUP
        )
        records.append(
            LimitRecord(
                is_match=is_match,
                sessions=int(of_kind.sum()),
                limits=replay.limits[of_kind & limited],
                injuries=injuries,
                caught=caught,
                by_chance=float(injuries * picked.sum() / max(len(picked), 1)),
                contrast=contrast(judged, picked) if can_compare else None,
            )
        )
    return records


def _outcome(record: LimitRecord) -> str:
    if record.injuries < _FEWEST_INJURIES:
        few = count(record.injuries, "injury", "injuries")
        return f"With {few}, it is too early to say whether those were riskier"
    told = (
        f"Those had {record.caught} of the {record.injuries} injuries, where chance would give "
        f"{record.by_chance:.1f}"
    )
    if (found := record.contrast) is None:
        return f"{told}: too few on one side to compare their rates"
    return (
        f"{told}: {found.per_minute:.1f} times the others' injuries per minute (95% interval "
        f"{found.interval}) and {found.per_session:.1f} times per session. Chance is 1.0"
    )


def limits_in_words(records: list[LimitRecord]) -> list[str]:
    told = []
    for record in records:
        line = f"It would have limited {record.counted} ({record.share:.0%})"
        if len(record.limits):
            line += f", typically to {np.median(record.limits):.0f} minutes"
            if rests := int((record.limits == 0).sum()):
                line += f", and to rest in {rests:,}"
            line += f". {_outcome(record)}"
        told.append(f"{line}.")
    return [*told, NO_PROOF] if any(record.share for record in records) else told


def verdict(records: list[LimitRecord]) -> str:
    """Whether the limits picked out riskier sessions, going by the 95% intervals."""
    if not records:
        return "No limits to judge"
    compared = {
        "matches" if record.is_match else "training": record.contrast
        for record in records
        if record.contrast
    }
    if not compared:
        return "Too early to tell at this club"
    if riskier := [kind for kind, found in compared.items() if found.low > 1]:
        return f"Yes, in {' and in '.join(riskier)}"
    if all(found.high < 1 for found in compared.values()):
        return "No: they had fewer injuries than the others"
    return "Not clearly: the difference could be chance"
