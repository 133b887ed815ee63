"""Which of a file's free text a coach may be shown. Any of it may name an injury."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

import pitchload_resources
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.text import fold, words

_NOON_MIN, _EVENING_MIN = 12 * 60, 17 * 60
_FEWEST_IN_A_SESSION = 2
_VALUES = pitchload_resources.toml("language/values.toml")
_PLAIN_WORDS = {
    word
    for phrases in (
        _VALUES["session_types"]["training"],
        _VALUES["session_types"]["match"],
        _VALUES["other_sessions"]["training"],
        _VALUES["whole"],
        *_VALUES["weekdays"],
        *_VALUES["months"],
        "and, group, plus",
    )
    for word in words(phrases)
} - {"contact", "prehab", "prevention"}
_MEDICAL = re.compile(
    r"\b(pain|sore|symptom|injur|rehab|concuss|illness|medic|physio\b|dolor|lesion|douleur|bless|"
    r"schmerz|verletz|infortun)"
)


def sounds_medical(name: str) -> bool:
    """For a position or a club's own measure, such as "Rehab group" or "Knee pain"."""
    return bool(_MEDICAL.search(" ".join(words(fold(name)))))


def _is_plain(title: str) -> bool:
    """No list of medical words is complete, so a title must be made of known sporting ones."""
    return all(word in _PLAIN_WORDS or word.isdecimal() or len(word) == 1 for word in words(title))


def _titles(sessions: pd.DataFrame) -> "pd.Series[str]":
    """A title that is not shown gives way to its kind, numbered if that would join two groups."""
    titles, kinds, players = [], dict[str, str](), defaultdict(set)
    for row, title, kind in zip(
        sessions["row"], sessions["title"], sessions["session_type"], strict=True
    ):
        named = "Match" if kind == SessionType.MATCH else "Training"
        shown = "Individual" if kind == SessionType.REHAB else named if pd.isna(title) else title
        titles.append(shown)
        kinds.setdefault(shown, named)
        players[shown].add(row)
    names = {title: title for title in kinds if _is_plain(title)}
    for title in sorted(kinds.keys() - names, key=lambda title: (-len(players[title]), title)):
        kind = kinds[title]
        numbered = (f"{kind} {n}" if n > 1 else kind for n in range(1, len(kinds) + 1))
        free = next(name for name in numbered if name not in names.values())
        names[title] = free if len(players[title]) >= _FEWEST_IN_A_SESSION else "Individual"
    return pd.Series([names[title] for title in titles], sessions.index, dtype=str)


def session_names(sessions: pd.DataFrame) -> "pd.Series[str]":
    """By title, and by the time of day where someone had that session twice."""
    names = _titles(sessions)
    is_again = pd.DataFrame({"row": sessions["row"], "name": names}).duplicated()
    is_repeated = names.isin(names[is_again])
    starts = sessions["start_min"].where(is_repeated)
    times = np.select(
        [starts < _NOON_MIN, starts < _EVENING_MIN, starts >= _EVENING_MIN],
        [", morning", ", afternoon", ", evening"],
        "",
    )
    return names + times.astype(object)


def shared_sessions(names: "pd.Series[str]", rows: "pd.Series[int]") -> list[str]:
    """Those that more than one player had, the largest first."""
    players = rows.groupby(names, sort=False).nunique().sort_values(ascending=False, kind="stable")
    return list(players.index[players >= _FEWEST_IN_A_SESSION])
