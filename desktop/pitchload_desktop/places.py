"""Where clubs live, which was opened last, and who uses this computer."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("PITCHLOAD_HOME") or platformdirs.user_data_dir("Pitchload", False))


def passphrase() -> str | None:
    return os.environ.get("PITCHLOAD_PASSPHRASE") or None


def demo_club() -> Path:
    return home() / "Demo club"


def _recall(name: str) -> Path:
    with suppress(OSError):
        return Path((home() / name).read_text(encoding="utf-8"))
    return home() / "My club"


def last_club() -> Path:
    return _recall("last-club")


def last_real_club() -> Path:
    """Where an import goes by default: real records must never land among invented ones."""
    return _recall("last-real-club")


def remember(folder: Path, *, is_invented: bool) -> None:
    with suppress(OSError):  # A home that cannot be written costs only the default.
        home().mkdir(parents=True, exist_ok=True)
        for name in ("last-club",) if is_invented else ("last-club", "last-real-club"):
            (home() / name).write_text(str(folder.resolve()), encoding="utf-8")


def _team_file(folder: Path) -> Path:
    return home() / "teams" / sha256(os.fsencode(folder.resolve())).hexdigest()[:16]


def last_team(folder: Path) -> str | None:
    """The team or group last in view in that club, on this computer."""
    with suppress(OSError, UnicodeError):
        return _team_file(folder).read_text(encoding="utf-8") or None
    return None


def remember_team(folder: Path, team: str | None) -> None:
    with suppress(OSError):
        _team_file(folder).parent.mkdir(parents=True, exist_ok=True)
        _team_file(folder).write_text(team or "", encoding="utf-8")


def author() -> str | None:
    """The name that goes on changes made here. None until it has been asked for."""
    with suppress(OSError, UnicodeError):
        return (home() / "author").read_text(encoding="utf-8").strip() or None
    return None


def remember_author(name: str) -> None:
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / "author").write_text(name, encoding="utf-8")
