"""The contents of attached files, by SHA-256.

They lie beside the traces, so that the automatic backups share one copy of each. The log says which
there are, and their table is made by the first.
"""

import hashlib

from pitchload_engine.domain.case_events import Attachment
from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.store.connections import Connection
from pitchload_engine.store.files import cipher, pool

ATTACHED = "attached for"
DIGEST = "json_extract(payload, '$.digest')"
IS_ATTACHMENT = f"kind = '{TYPED[Attachment].name}'"


def write(db: Connection, contents: bytes) -> str:
    """Returns the digest. Attaching a file again mends a damaged copy."""
    digest = hashlib.sha256(contents).hexdigest()
    db.execute(
        f"CREATE TABLE IF NOT EXISTS raw.{pool.ATTACHMENTS} "
        "(digest TEXT PRIMARY KEY, samples BLOB NOT NULL)"
    )
    db.execute(f"INSERT OR REPLACE INTO raw.{pool.ATTACHMENTS} VALUES (?, ?)", [digest, contents])
    return digest


def _has_table(db: Connection, schema: str, name: str) -> bool:
    query = f"SELECT 1 FROM {schema}.sqlite_master WHERE name = ?"
    return db.execute(query, [name]).fetchone() is not None


def read(db: Connection, digest: str) -> bytes | None:
    """None if it is missing or damaged."""
    with cipher.unless_damaged():
        if _has_table(db, "raw", pool.ATTACHMENTS):
            query = f"SELECT samples FROM raw.{pool.ATTACHMENTS} WHERE digest = ?"
            for (contents,) in db.execute(query, [digest]).fetchall():
                if pool.is_intact(contents, digest):
                    return bytes(contents)
    return None


def listed(db: Connection) -> dict[str, str]:
    """By digest: each one's description. A removed one is kept, so that this can be undone."""
    if not _has_table(db, "main", "log"):  # A backup from before format 3.
        return {}
    rows = db.execute(
        f"""SELECT {DIGEST}, json_extract(payload, '$.name'), spelling
        FROM log JOIN names ON names.id = name_id WHERE {IS_ATTACHMENT}"""
    )
    return {digest: f"{name}, {ATTACHED} {spelling}" for digest, name, spelling in rows}
