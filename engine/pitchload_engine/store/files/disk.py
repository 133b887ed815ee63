"""Deleting and replacing files in folders that may refuse, as a synced folder does."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pitchload_engine.domain.errors import PitchloadError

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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write beside `path`, which takes its place only once it is whole."""
    # Not mkstemp, which on Windows retries almost forever in a denied folder. Not hidden, since
    # a kill leaves it there with records in it.
    draft = path.parent / f"Unfinished {secrets.token_hex(4)}{path.suffix}"
    try:
        draft.touch(0o600, exist_ok=False)
        try:
            yield draft
            draft.replace(path)
        finally:
            discard(draft)
    except OSError as error:
        raise PitchloadError(
            f"{path} cannot be written ({error.strerror}). "
            "Check that its folder exists and that no other program has it open."
        ) from None
