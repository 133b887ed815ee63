"""A connection to a club's two files, its transactions, and its rows by name.

sqlite-utils is left to the migrations: loading it would add 50 ms to every start.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # sqlcipher3 is a fork of sqlite3, without its types.
    from sqlite3 import Connection as Connection
else:
    from sqlcipher3.dbapi2 import Connection as Connection


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    with db:  # It commits, or else rolls back.
        db.execute("BEGIN")
        yield


def named_rows(db: Connection, query: str, *values: object) -> Iterator[dict[str, Any]]:
    cursor = db.execute(query, values)
    names = [name for name, *_ in cursor.description]
    return (dict(zip(names, row, strict=True)) for row in cursor)
