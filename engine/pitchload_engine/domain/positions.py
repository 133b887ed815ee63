"""What a player's position, as a club writes it, means for their risk."""

import re

from pitchload_engine.domain.text import words

_GOALKEEPER = re.compile(
    r"gk|gkp|goalie|(goal)?keepers?|goaltender|por|porter[oa]s?|arquer[oa]s?|guardameta|tw|"
    r"torwart\w*|torhuter\w*|torfrau|gardien\w*|gb|portier[eia]|goleir[oa]s?|gol|gr|redes"
)


def is_goalkeeper(position: str | None, sport: str) -> bool:
    """A lone G is a goalkeeper in football, and a guard elsewhere."""
    parts = words(position or "")
    return any(map(_GOALKEEPER.fullmatch, parts)) or (parts == ["g"] and sport == "football")
