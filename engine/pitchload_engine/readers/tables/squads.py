"""Finding the column that tells a squad's players apart, when no header plainly names it."""

import re
from collections import Counter, defaultdict

from pitchload_engine.readers.cells.vocabulary import is_drill, is_group, lookup, type_word
from pitchload_engine.readers.tables.contents import Contents, Sample, Shape
from pitchload_engine.readers.tables.identity import PLAYER_FIELDS, stated_player
from pitchload_engine.readers.tables.rivals import ask_which, choose
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import dated_field

_LARGEST_SQUAD = 120
_LARGEST_SHIRT_NUMBER = 999
_FULL_NAME = re.compile(r"\D+ \D+")
_PARTED = re.compile(r"(.+?)(?: [-–|/] |: |_| ?[(\[])(.+?)[)\]]?")


def find_player_column(table: Table, sample: Sample) -> None:
    named = sample.of("player")
    if named and named.index not in table.layout.chosen and named.share(_is_no_name) > 0.6:
        # "Name" can be the session's.
        table.layout.columns.setdefault("title", table.layout.columns.pop("player"))
    is_named = any(name in table for name in PLAYER_FIELDS[:-1]) or _take_hinted(table, sample)
    if not is_named and "player_code" in table and not _is_a_row_number(table, sample):
        _look_for_names_of_codes(table, sample)
    elif not is_named:
        _look_for_players(table, sample)
    if "player" in table and "split" not in table and "injury_date" not in table:
        _part_names_from_periods(table)


def _is_no_name(text: str) -> bool:
    return len(text.split()) > 1 and bool(lookup("session_types", text))


def _is_a_row_number(table: Table, sample: Sample) -> bool:
    """A bare "ID" that never repeats over many days numbers the rows, not the players."""
    code = sample.of("player_code")
    if code is None or code.header.ideas != {"id"} or code.index in table.layout.chosen:
        return False
    if len(set(table.column(code.index))) < len(table.rows) or len(set(day_texts(table))) < 3:
        return False
    del table.layout.columns["player_code"]
    return True


def day_texts(table: Table) -> list[str]:
    name = dated_field(table)
    texts = table.texts(name) if name else [""] * len(table.rows)
    return [re.sub(r"[ T]\d+:\d\d.*", "", text) for text in texts]


def _tells_players_apart(
    table: Table, column: Contents, sessions: list[tuple[str, str, str]]
) -> bool:
    """A few dozen values, each about once in a session, that come back on other days."""
    values = table.texts_at(column.index)
    distinct = set(values) - {""}
    if column.filled < 0.7 or not 2 <= len(distinct) <= max(_LARGEST_SQUAD, len(values) / 10):
        return False
    if column.share(lambda text: (type_word(text) or is_drill(text)) and not is_group(text)) > 0.3:
        return False
    pairs = set(zip(sessions, values, strict=True))
    days = {session[0] for session in sessions}
    comes_back = len(days) == 1 or len(distinct) <= 0.75 * len({(s[0], v) for s, v in pairs})
    is_shared = len(pairs) >= 1.5 * len(set(sessions))
    # Drills that nothing names give each player several rows, but names still outnumber them.
    is_once = len(pairs) >= 0.6 * len(values) or len(distinct) > 12
    return comes_back and is_shared and is_once


def _is_whole_numbers(column: Contents) -> bool:
    is_id = bool(column.header.ideas & {"id", "player"})
    return (
        column.share(str.isdecimal) == 1
        and (is_id or column.typical <= _LARGEST_SHIRT_NUMBER)
        and (is_id or column.header.is_unknown or column.header.ideas == {"count"})
    )


def _take_hinted(table: Table, sample: Sample) -> bool:
    """A header that speaks of players among other words, such as "Athlete (full)"."""
    hinted = [
        index
        for index in table.layout.unread()
        if "player" in sample[index].header.ideas
        and any(name == "player" for name, _ in sample[index].header.hints)
        and sample[index].shape is Shape.TEXT
    ]
    if hinted:
        choose(table, sample, "player", hinted)
    return bool(hinted)


def _look_for_players(table: Table, sample: Sample) -> None:
    unread = [sample[index] for index in table.layout.unread()]
    texts = [column for column in unread if column.shape is Shape.TEXT]
    if stated_player(table):
        return
    sessions = list(zip(day_texts(table), table.texts("title"), table.texts("split"), strict=True))
    found = [column for column in texts if _tells_players_apart(table, column, sessions)]
    numbered = not found
    if numbered:
        numbers = [c for c in unread if c.shape is Shape.NUMBER and _is_whole_numbers(c)]
        found = [column for column in numbers if _tells_players_apart(table, column, sessions)]
    # Of a name and a code for the same players, the name is the one to show.
    found = [column for column in found if not column.share(lambda t: re.search(r"\d", t))] or found
    if not found:
        return
    is_named = bool(found[0].header.ideas & {"player", "id", "name"}) or not found[0].header.text
    is_plain = len(set(found[0].texts)) > 2 and not numbered
    if len(found) == 1 and (is_named or is_plain):
        table.layout.columns["player"] = [found[0].index]
        table.notes.append(f"Read '{found[0].label}' as the players, by its values.")
    else:
        text = "It seems to hold several players. Which column tells them apart?"
        ask_which(table, "player", found[:4], text, "They are all one player")
        table.layout.columns["player"] = [found[0].index]


def _look_for_names_of_codes(table: Table, sample: Sample) -> None:
    """A column of full names that go one to one with the players' codes."""
    codes = sample[table.layout.columns["player_code"][0]].texts
    found = [
        index
        for index in table.layout.unread()
        if sample[index].shape is Shape.TEXT
        and sample[index].header.is_unknown
        and sample[index].share(_FULL_NAME.fullmatch) > 0.8
        and len(set(zip(codes, sample[index].texts, strict=True)))
        == len(set(codes))
        == len(set(sample[index].texts))
        > 1
    ]
    if found:
        choose(table, sample, "player", found)


def _part_names_from_periods(table: Table) -> None:
    """ "Ada Quill - 1st half" is a player and a period, in either order."""
    names = table.texts("player")
    parted = {name: found.groups() for name in set(names) if (found := _PARTED.fullmatch(name))}
    if not parted:
        return
    for side in (1, 0):
        players_of: dict[str, set[str]] = defaultdict(set)
        for halves in parted.values():
            players_of[halves[side]].add(halves[1 - side])
        periods = Counter(player for players in players_of.values() for player in players)
        is_known = any(is_drill(label) for label in players_of)
        # Unknown labels are periods if the same ones follow most names, several to a name.
        is_crossed = (
            len(periods) > len(players_of) > 1
            and 2 * sum(n > 1 for n in periods.values()) > len(periods)
            and all(len(name.split()) > 1 for name in periods)
        )
        if (is_known or is_crossed) and not any(map(is_drill, periods)):
            break
    else:
        return
    index = table.layout.columns["player"][0]
    table.add_column(
        "split",
        f"{table.title_of('player')}: period",
        [parted[name][side] if name in parted else "" for name in names],
    )
    for row, name in zip(table.rows, names, strict=True):
        if name in parted:
            row[index] = parted[name][1 - side]
    table.notes.append("Its names also say which period each row is: the two were parted.")
