"""The log's changes in words. They are worded when read, so no name is stored in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from pitchload_engine.domain.kinds import KINDS, TYPED, Erasure, Import, Marker
from pitchload_engine.domain.log import MOVED, Action, Change, Entry, Fields
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.players import Merge, Player
from pitchload_engine.domain.text import count, day_text, some
from pitchload_engine.records.view import View

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_VERBS = {Action.AMEND: " corrected", Action.DELETE: " deleted"}
_LONGEST_TEXT = 80
_MOST_LISTED = 3
FINAL = {TYPED[Marker].name, TYPED[Erasure].name}
"""A change that starts with one of these kinds cannot be undone."""


def _value(value: Any) -> str:
    if isinstance(value, str) and _ISO_DAY.fullmatch(value):
        return day_text(date.fromisoformat(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _phrases(fields: Fields) -> Iterable[str]:
    for name, value in fields.items():
        label = METRICS[name].label if name in METRICS else _value(name).replace("_", " ")
        if isinstance(value, dict):
            yield from _phrases(value)
        elif name == MOVED:
            yield "taken over from another player"
        elif value is None:
            yield f"{label} cleared"
        elif name in ("text", "comment", "note"):
            yield from [f"“{_value(value)}”"] if value else []
        else:
            yield label if value is True else f"{label} {_value(value)}"


def _said(entry: Entry, spelled: dict[int, str]) -> str:
    kind = KINDS[entry.kind]
    if kind.describe:
        return kind.describe(entry.fields)
    if kind.value is Merge:
        names = (
            spelled.get(spelling or 0, "a player")
            for spelling in (entry.spelling, entry.fields["into"])
        )
        return "Merged {} into {}".format(*names)
    unsaid = set(kind.unsaid) if entry.action == Action.AMEND else {*kind.unsaid, kind.day}
    details = ", ".join(_phrases({k: v for k, v in entry.fields.items() if k not in unsaid}))
    verb = _VERBS.get(Action(entry.action), "")
    if kind.value is Player and not verb:
        verb = " added"
    when = f" of {_value(entry.day)}" if entry.day else ""
    return f"{kind.noun.capitalize()}{when}{verb}" + (f": {details}" if details else "")


def _together(entries: list[Entry], spelled: dict[int, str]) -> str:
    if len(entries) <= _MOST_LISTED:
        return "; ".join(dict.fromkeys(_said(entry, spelled) for entry in entries))
    kinds = Counter(entry.kind for entry in entries)
    counted = ", ".join(count(n, KINDS[name].noun, KINDS[name].plural) for name, n in kinds.items())
    days = sorted({entry.day for entry in entries if entry.day})
    if not days:
        return counted
    return f"{counted} {'of' if len(days) == 1 else 'from'} {_value(days[0])}"


def changes(view: View, entries: Iterable[Entry] | None = None) -> list[Change]:
    """Those of the whole log, or those that these entries belong to. Newest first."""
    log, players = view.log, view.roster.players
    spelled = {name.id: name.spelling for name in view.roster.names}
    grouped: dict[str, list[Entry]] = defaultdict(list)
    for entry in log.entries:
        grouped[entry.change].append(entry)
    wanted = None if entries is None else {entry.change for entry in entries}
    found = []
    for change, own in reversed(grouped.items()):
        first, prefix = own[0], ""
        about = first.fields["change"] if first.is_marker else change
        if first.is_marker:
            own, prefix = (
                grouped.get(about, []),
                "Undid: " if first.action == Action.UNDO else "Redid: ",
            )
        if not own or (wanted is not None and about not in wanted):
            continue
        by_player: dict[int | None, list[Entry]] = defaultdict(list)
        for entry in own:
            by_player[view.player_of.get(entry.spelling or 0)].append(entry)
        names = [
            players[player_id].name if player_id in players else spelled[listed[0].spelling or 0]
            for player_id, listed in by_player.items()
            if player_id
        ]
        who = f"{some(names, 2)}: " if names else ""
        found.append(
            Change(
                id=change,
                made_at=datetime.fromisoformat(first.made_at) if first.made_at else None,
                author=first.author,
                by_player={key: prefix + _together(own, spelled) for key, own in by_player.items()},
                summary=prefix + who + _together(own, spelled),
                can_undo=first.kind not in FINAL,
                is_import=first.kind == TYPED[Import].name,
                is_undone=change in log.undone,
            )
        )
    return found
