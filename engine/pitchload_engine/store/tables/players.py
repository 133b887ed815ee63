"""Players and their spellings. Which player a spelling belongs to follows from the log."""

from collections.abc import Iterator

from pitchload_engine.domain.changes import Name
from pitchload_engine.domain.kinds import IMPORTED, TYPED
from pitchload_engine.domain.log import Entry, Log
from pitchload_engine.domain.players import Merge, Player, Split
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.tables.log import fresh_number

OWNED = tuple(name for name, kind in IMPORTED.items() if kind.has_player)
"""The tables of readings whose rows belong to a spelling."""
_MERGE, _SPLIT, _DETAILS = (TYPED[value].name for value in (Merge, Split, Player))


def all_names(db: Connection) -> list[Name]:
    return [
        Name(*row) for row in db.execute("SELECT id, spelling, player_id FROM names ORDER BY id")
    ]


def next_name_id(db: Connection) -> int:
    return fresh_number(db.execute("SELECT coalesce(max(id), 0) FROM names").fetchone()[0])


def next_player_id(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) + 1 FROM players").fetchone()[0])


def insert_name(db: Connection, name: Name, import_id: int | None = None) -> None:
    db.execute("INSERT OR IGNORE INTO players (id) VALUES (?)", [name.player_id])
    db.execute("INSERT INTO names VALUES (?, ?, ?, ?, ?)", [*name, import_id, name.player_id])


def add_spelling(db: Connection, spelling: str) -> int:
    """Of a new player, who is in the club once the log says something about them."""
    name = Name(next_name_id(db), spelling, next_player_id(db))
    insert_name(db, name)
    return name.id


def first_players(db: Connection) -> dict[int, int]:
    """By spelling: its player before any merge or split."""
    return dict(db.execute("SELECT id, first_player_id FROM names ORDER BY id"))


def imported_spellings(db: Connection) -> set[int]:
    """Those that an import in force has listed or has rows for."""
    used = " UNION ".join(f"SELECT name_id FROM {table}" for table in OWNED)
    listed = "SELECT id FROM names WHERE import_id IN (SELECT id FROM imports)"
    return {name_id for (name_id,) in db.execute(f"{listed} OR id IN ({used})")}


def replay_identities(db: Connection, log: Log, player_of: dict[int, int]) -> Iterator[Entry]:
    """Applies each merge and split to `player_of`, and yields typed details as they come."""
    split_off = dict(db.execute("SELECT split_by, id FROM players WHERE split_by IS NOT NULL"))
    entries = [entry for kind in (_MERGE, _SPLIT, _DETAILS) for entry in log.in_force(kind)]
    for entry in sorted(entries, key=lambda entry: (entry.clock, entry.id)):
        spelling = entry.spelling or 0
        if entry.kind == _DETAILS:
            yield entry
        elif entry.kind == _SPLIT:
            player_of[spelling] = split_off[entry.id]
        elif into := player_of.get(entry.fields["into"]):
            merged = player_of[spelling]
            player_of.update({name: into for name, held in player_of.items() if held == merged})


def settle_identities(db: Connection, log: Log) -> None:
    """Brings `names.player_id`, by which every row finds its player, into line with the log."""
    db.executemany(
        "INSERT OR IGNORE INTO players (split_by) VALUES (?)",
        ((entry.id,) for entry in log.in_force(_SPLIT)),
    )
    player_of = first_players(db)
    list(replay_identities(db, log, player_of))
    db.executemany(
        "UPDATE names SET player_id = ?2 WHERE id = ?1 AND player_id != ?2", player_of.items()
    )


def owner(db: Connection, spelling: int | None) -> int | None:
    row = db.execute("SELECT player_id FROM names WHERE id = ?", [spelling]).fetchone()
    return row[0] if row else None


def _by_player(db: Connection, table: str, column: str, where: str) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {}
    for player_id, value in db.execute(
        f"""SELECT DISTINCT player_id, {column} FROM {table} JOIN names ON names.id = name_id
        WHERE replaced_by IS NULL AND {where}"""
    ):
        found.setdefault(player_id, set()).add(value)
    return found


def births(db: Connection) -> dict[int, set[str]]:
    """As imported: a year, or an ISO date."""
    return _by_player(db, "details", "value", "item = 'born'")


def teams(db: Connection) -> dict[int, set[str]]:
    return _by_player(db, "sessions", "team", "team IS NOT NULL")
