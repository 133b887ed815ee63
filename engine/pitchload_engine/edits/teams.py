"""Putting players in teams and groups."""

from collections.abc import Collection
from datetime import date

from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.teams import GOALKEEPERS, NO_TEAM, Grouping, Membership
from pitchload_engine.domain.text import fold
from pitchload_engine.records.loading import load
from pitchload_engine.records.view import View

_LONGEST_NAME = 40


def _checked_name(view: View, grouping: Grouping, name: str, *, is_in: bool) -> str:
    """As the club already spells it. One name cannot be both a team's and a group's."""
    teams = load(view).teams
    known = {Grouping.TEAM: teams.names, Grouping.GROUP: (GOALKEEPERS, *teams.groups)}
    for kind, names in known.items():
        for spelled in names:
            if fold(spelled) == fold(name) and kind is grouping:
                return spelled
            if fold(spelled) == fold(name):
                raise FieldError("name", f"{spelled} is a {kind}. Choose another name.")
    if not is_in:
        raise FieldError("name", "Choose the group to take them out of.")
    if not 0 < len(name) <= _LONGEST_NAME:
        raise FieldError("name", f"Give the {grouping} a name of up to {_LONGEST_NAME} letters.")
    return name


def assign(
    view: View,
    player_ids: Collection[int],
    grouping: Grouping,
    name: str,
    first_day: date | None = None,
    last_day: date | None = None,
    *,
    is_in: bool = True,
) -> list[Draft]:
    """`is_in=False` takes them out of the group, or leaves their team to the files."""
    if not player_ids:
        raise FieldError("players", "Choose at least one player.")
    if first_day and last_day and last_day < first_day:
        raise FieldError("last_day", "The last day cannot be before the first.")
    if grouping is Grouping.TEAM and not is_in:
        name = NO_TEAM
    name = _checked_name(view, grouping, " ".join(name.split()), is_in=is_in)
    return [
        added(Membership(player_id, grouping, name, first_day, last_day, is_in))
        for player_id in player_ids
    ]
