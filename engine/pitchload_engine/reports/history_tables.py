"""The imports and the log of changes as tables, oldest first."""

from collections.abc import Callable

import pandas as pd

from pitchload_engine.records import summaries
from pitchload_engine.records.view import View
from pitchload_engine.store.tables.imports import list_imports


def imports(view: View) -> pd.DataFrame:
    rows = [
        (made.id, made.made_at.isoformat(), "; ".join(dict.fromkeys(made.files)), made.summary)
        for made in reversed(list_imports(view.db))
    ]
    return pd.DataFrame(rows, columns=["import", "time", "files", "summary"], dtype=object)


def changes(view: View) -> pd.DataFrame:
    """A row for each change and each player that it is about."""
    names: dict[int | None, str] = {
        name.player_id: name.spelling for name in view.roster.names[::-1]
    }
    names |= {player.id: player.name for player in view.roster.players.values()}
    rows = [
        (
            change.made_at.isoformat() if change.made_at else None,
            change.author or None,
            names.get(player_id),
            summary,
            "yes" if change.is_undone else "no",
            change.id,
        )
        for change in reversed(summaries.changes(view))
        for player_id, summary in change.by_player.items()
    ]
    columns = ["time", "author", "player", "summary", "undone", "change"]
    return pd.DataFrame(rows, columns=columns, dtype=object)


TABLES: dict[str, Callable[[View], pd.DataFrame]] = {"imports": imports, "changes": changes}
