"""The hazard model's terms: the reason under which each is shown, and the sessions it applies to.

The priors are fitted on matches alone. So what they learn applies to matches alone, and a club's
own records teach the `_in_training` twins, which start at zero. The exception is injury history,
which describes the player and not the match.
"""

from enum import Enum, auto

from msgspec import Struct

from pitchload_engine.domain.metrics import WELLNESS_ITEMS

RETURN_HALF_LIVES = (3, 14, 60, 365)
LOAD_TERMS = ("minutes", "distance_m", "hsr_m", "srpe")
IN_TRAINING = "_in_training"


class Applies(Enum):
    ALWAYS = auto()
    IN_MATCHES = auto()
    IN_TRAINING = auto()


class Term(Struct, frozen=True):
    reason: str
    """`base` for what every player in the session shares."""
    applies: Applies = Applies.ALWAYS


_MATCH_TERMS = {
    "first_match_back": "return",
    "missed": "missed",
    "missed_by_a_regular": "missed",
    "layoff": "missed",
    "usual_minutes": "minutes",
    "last_match": "last match",
    "congestion": "congestion",
    "match_share": "match share",
    "goalkeeper": "position",
    "age": "age",
}
TERMS = {
    "match": Term("base", Applies.IN_MATCHES),
    "training": Term("base", Applies.IN_TRAINING),
    "team_rate": Term("base"),
    "late_season": Term("base"),
    "return_3": Term("return"),
    "return_14": Term("return"),
    "return_60": Term("record"),
    "return_365": Term("record"),
    "days_lost": Term("record"),
    "muscle_injuries": Term("record"),
    "frailty": Term("record"),
    **{name: Term(reason, Applies.IN_MATCHES) for name, reason in _MATCH_TERMS.items()},
    **{
        name + IN_TRAINING: Term(_MATCH_TERMS[name], Applies.IN_TRAINING)
        for name in ("congestion", "goalkeeper", "age")
    },
    "missed_training": Term("missed training"),
    **{f"load_{metric}": Term("load") for metric in LOAD_TERMS},
    **{f"wellness_{item}": Term("wellness") for item in WELLNESS_ITEMS},
}
