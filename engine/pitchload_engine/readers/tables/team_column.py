"""Whether a column headed "Team" gives each player's own team, and not another club or a number."""

import re
from collections import defaultdict
from itertools import pairwise

from pitchload_engine.domain.text import fold, words
from pitchload_engine.readers.tables.contents import Contents, Sample, Shape
from pitchload_engine.readers.tables.identity import column_names
from pitchload_engine.readers.tables.rivals import is_of_players
from pitchload_engine.readers.tables.squads import day_texts
from pitchload_engine.readers.tables.table import Table

_AGAINST = re.compile(r"(vs?\.?|at|@) ", re.IGNORECASE)
_TRANSFER = re.compile(r"transfer|trasferiment|traspaso|fichaje|\bloan")
_FEWEST_TO_JUDGE = 4
# Listed by opponent, a season's home and away games change the column on half of its days.
_MOST_MOVES_A_DAY = 0.4
_OPTIONS = {"team": "The player's own team", "opponent": "The opponent", "": "Neither"}


def settle_team(table: Table, sample: Sample) -> None:
    """Leaves out a column of numbers that are no teams, and asks about one of other clubs."""
    column = sample.of("team")
    if column is None or table.layout.is_chosen("team"):
        return
    is_headed_plainly = "name" in column.header.ideas or (
        len(words(column.header.text)) == 1 and "#" not in column.header.text
    )
    is_of_this_club = column.share(is_of_players) > 0.5
    if column.shape is Shape.NUMBER and column.share(str.isdecimal) > 0.5:
        # As under "Squad no" or "Team score". A bare "Team" can hold the codes 1 and 2.
        if not is_headed_plainly or _differs_by_player(table) or _changes_by_day(table):
            del table.layout.columns["team"]
            table.notes.append(f"Not read, since it names no teams: {column.example()}.")
    elif (
        column.share(_AGAINST.match) > 0.5
        or (not is_headed_plainly and _has_other_side(table, column))
        or (not is_of_this_club and (_is_beside_a_transfer(table) or _differs_by_player(table)))
        or _changes_by_day(table)
    ):
        text = f"Is {column.example()} each player's own team, the opponent, or neither?"
        table.ask("column", text, column.label, _OPTIONS)


def _has_other_side(table: Table, column: Contents) -> bool:
    """As "Team A" has in "Team B", and "To team" in "From team"."""
    others = (header for header in table.layout.headers if header is not column.header)
    return any("team" in header.ideas for header in others)


def _is_beside_a_transfer(table: Table) -> bool:
    return any(_TRANSFER.search(fold(header.text)) for header in table.layout.headers)


def _differs_by_player(table: Table) -> bool:
    """Whether there are too many teams for its players, as with the clubs that they came from."""
    teams = table.texts("team")
    distinct = len(set(teams) - {""})
    if distinct < _FEWEST_TO_JUDGE:
        return False
    players = {name for name, team in zip(column_names(table), teams, strict=True) if team}
    return 2 * distinct > len(players)


def _changes_by_day(table: Table) -> bool:
    """Whether players are in another team from one of their days to the next, as opponents are."""
    teams = table.texts("team")
    if len(set(teams) - {""}) < 2:
        return False
    # A set for each day, since namesakes share a name and not a team.
    by_player: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for name, day, team in zip(column_names(table), day_texts(table), teams, strict=True):
        if team:
            by_player[name][day].add(fold(team))
    moves = [a.isdisjoint(b) for days in by_player.values() for a, b in pairwise(days.values())]
    return sum(moves) >= _FEWEST_TO_JUDGE and sum(moves) > _MOST_MOVES_A_DAY * len(moves)
