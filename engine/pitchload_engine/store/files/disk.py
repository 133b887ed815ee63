"""Deleting and replacing files in folders that may refuse, as a synced folder does."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = "draft"


def filled(*paths: Path) -> list[Path]:
    return [path for path in paths if path.is_file() and path.stat().st_size]


def discard(path: Path) -> None:
    """Deletes what it can of a file or a folder, and empties a file that must stay."""
    with suppress(OSError):
        if path.is_symlink():
            path.unlink()
        elif path.exists():
            with suppress(OSError):
                path.chmod(0o700)  # Windows deletes nothing that is marked read-only.
            if path.is_dir():
                for inner in list(path.iterdir()):
                    discard(inner)
                path.rmdir()
            else:
                try:
                    path.unlink()
                except OSError:
                    os.truncate(path, 0)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file of a backup folder to write, which becomes `path` only once it is whole."""
    draft = path.with_name(f"{DRAFT} {os.urandom(4).hex()}")
    try:
        yield draft
        discard(path.with_name(f"{path.name}-journal"))
        draft.replace(path)
    finally:
        discard(draft)
