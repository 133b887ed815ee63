"""Everything that the club holds on one player, as a zip of CSV files."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
from msgspec.structs import asdict

from pitchload_engine.domain.drafts import fields_of
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.log import Fields
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.traces import UnusableTrace
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.view import View
from pitchload_engine.reports.case_export import case_files
from pitchload_engine.reports.exports import replacing, to_csv
from pitchload_engine.store.tables import traces
from pitchload_engine.store.tables.log import encoded
from pitchload_engine.store.tables.ownership import Ownership
from pitchload_engine.store.tables.players import OWNED


def naming_only(records: Records, player_id: int | None) -> Records:
    """Everyone else's name is blank, so any table of these shows which rows are this player's.

    The others stay, since a player's days are worked out from the whole squad's.
    """
    players = {
        key: player if key == player_id else replace(player, name="")
        for key, player in records.players.items()
    }
    return replace(records, players=players)


def _cell(value: object) -> object:
    return encoded(value) if isinstance(value, list) else value


def _typed(view: View, player_id: int) -> dict[str, list[Fields]]:
    """By kind: the player's records that no file brings, as they stand."""
    return {
        kind.name: [
            fields_of(typed) for typed in view.of(kind.value) if typed.player_id == player_id
        ]
        for kind in TYPED.values()
        if "player_id" in kind.value.__struct_fields__ and not kind.reading
    }


def export_player(
    data: ClubData, player_id: int, tables: dict[str, pd.DataFrame], path: Path
) -> None:
    """`tables` are the worked-out ones. Beside them go the stored rows and the log's entries."""
    with (
        replacing(path) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        data.reading() as view,
    ):

        def add(name: str, table: pd.DataFrame) -> None:
            if len(table):
                archive.writestr(f"{name}.csv", to_csv(table).encode("utf-8-sig"))

        for name, table in tables.items():
            add(name, table)
        own = {name.id for name in view.roster.spellings(player_id)}
        ownership = Ownership.read(view.db, view.log)
        stored = {name: list(ownership.rows(name, own)) for name in OWNED}
        stored["changes"] = [
            entry._asdict() | {"fields": encoded(entry.fields)} for entry in ownership.entries(own)
        ]
        for name, rows in stored.items():
            add(f"as stored/{name}", pd.DataFrame(rows))
        for name, rows in _typed(view, player_id).items():
            add(f"typed/{name}", pd.json_normalize(rows).map(_cell))
        for path_in_zip, contents in case_files(view, player_id):
            archive.writestr(path_in_zip, contents)
        ids = [row["id"] for row in stored["sessions"]]
        for session_id, day, digest in traces.of_sessions(view.db, ids):
            name = f"traces/{day} {session_id}"
            try:
                trace = traces.unpack(traces.read_intact(view.db, session_id, digest))
            except UnusableTrace as error:
                archive.writestr(f"{name} left out.txt", str(error))
                continue
            channels = {key: values for key, values in asdict(trace).items() if values is not None}
            add(name, pd.DataFrame(channels))
