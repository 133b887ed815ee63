"""Everything that the club holds on one player, as a zip of CSV files."""

from dataclasses import asdict, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd

from pitchload_engine.domain.records import Records
from pitchload_engine.reports.exports import replacing, to_csv
from pitchload_engine.store import database
from pitchload_engine.store.files.vault import Vault
from pitchload_engine.store.tables import traces
from pitchload_engine.store.tables.players import rows_held


def naming_only(records: Records, player_id: int | None) -> Records:
    """Everyone else's name is blank, so any table of these shows which rows are this player's.

    The others stay, since a player's days are worked out from the whole squad's.
    """
    players = {
        key: one if key == player_id else replace(one, name="")
        for key, one in records.players.items()
    }
    return replace(records, players=players)


def export_player(
    vault: Vault, player_id: int, tables: dict[str, pd.DataFrame], path: Path
) -> None:
    """`tables` are the worked-out ones. Beside them go the stored rows, replaced ones included."""
    with (
        replacing(path) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        database.reading(vault) as db,
    ):

        def add(name: str, table: pd.DataFrame) -> None:
            if len(table):
                archive.writestr(f"{name}.csv", to_csv(table).encode("utf-8-sig"))

        for name, table in tables.items():
            add(name, table)
        for name, rows in rows_held(db, player_id).items():
            add(f"as stored/{name}", pd.DataFrame(rows))
        for session_id, day, packed in traces.of_player(db, player_id):
            channels = {
                name: values
                for name, values in asdict(traces.unpack(packed)).items()
                if values is not None
            }
            add(f"traces/{day} {session_id}", pd.DataFrame(channels))
