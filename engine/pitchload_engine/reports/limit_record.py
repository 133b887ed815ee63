"""What a replay's limits picked out: their share of sessions, and how much riskier those were."""

from dataclasses import dataclass

import numpy as np

from pitchload_engine.domain.advice import NO_PROOF
from pitchload_engine.domain.text import count
from pitchload_engine.risk.features.exposure import Exposures
from pitchload_engine.risk.replays import Replay
from pitchload_engine.workload.grid import Flags

_FEWEST_INJURIES = 10
_FEWEST_IN_A_GROUP = 3
_RESAMPLES = 1000


@dataclass(frozen=True)
class Contrast:
    """The injury rate of limited sessions, over that of the others. Chance is 1."""

    per_minute: float
    low: float
    high: float
    """The 95% interval of `per_minute`, from resampling players."""
    per_session: float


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


def _outcome(sessions: Exposures, limited: Flags) -> str:
    injuries, caught = int(sessions.injured.sum()), int(sessions.injured[limited].sum())
    if injuries < _FEWEST_INJURIES:
        few = count(injuries, "injury", "injuries")
        return f"With {few}, it is too early to say whether those were riskier."
    told = (
        f"Those had {caught} of the {injuries} injuries, where chance would give "
        f"{injuries * limited.mean():.1f}"
    )
    if min(caught, injuries - caught) < _FEWEST_IN_A_GROUP:
        return f"{told}: too few on one side to compare their rates."
    found = contrast(sessions, limited)
    interval = (
        f"{found.low:.1f} to {found.high:.1f}" if found.high < np.inf else f"from {found.low:.1f}"
    )
    return (
        f"{told}: {found.per_minute:.1f} times the others' injuries per minute (95% interval "
        f"{interval}) and {found.per_session:.1f} times per session. Chance is 1.0."
    )


def limits_in_words(replay: Replay, scored: Flags) -> list[str]:
    """Matches and training apart, since a mix would only show that matches are riskier."""
    if replay.forecast is None:
        return []
    sessions, limited, told = replay.sessions, np.isfinite(replay.limits), []
    for of_kind, noun in (
        (sessions.is_match, "match appearance"),
        (~sessions.is_match, "training session"),
    ):
        if not of_kind.any():
            continue
        limits, judged = replay.limits[of_kind & limited], of_kind & scored
        line = (
            f"It would have limited {len(limits):,} of {count(int(of_kind.sum()), noun)} "
            f"({len(limits) / of_kind.sum():.0%})"
        )
        if len(limits):
            line += f", typically to {np.median(limits):.0f} minutes"
        if rests := int((limits == 0).sum()):
            line += f", and to rest in {rests:,}"
        if (limited & judged).any():
            line += ". " + _outcome(sessions.take(judged), limited[judged]).removesuffix(".")
        told.append(f"{line}.")
    return [*told, NO_PROOF] if limited.any() else told
