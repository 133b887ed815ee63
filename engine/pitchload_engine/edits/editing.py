"""What is typed in the app: settings, players and injuries."""

import base64
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import Any

from pitchload_engine.domain.changes import Name, Stored
from pitchload_engine.domain.errors import FieldError, PitchloadError
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.players import clean_name, spelling_key
from pitchload_engine.domain.readings import InjuryReading
from pitchload_engine.domain.settings import FIRST_DAY, parse_settings
from pitchload_engine.domain.text import day_text
from pitchload_engine.store.database import Database
from pitchload_engine.store.tables import edits, imports, players, rows

_LARGEST_CREST = 2_000_000


def _changed(after: dict[str, Any], before: dict[str, Any]) -> dict[str, Any]:
    """Only these are kept as edits, so a re-export can still correct the other fields."""
    return {name: value for name, value in after.items() if value != before.get(name)}


def spellings(db: Database, player_id: int) -> list[Name]:
    found = [name for name in players.all_names(db) if name.player_id == player_id]
    if not found:
        raise PitchloadError("That player is no longer in the club.")
    return found


def _crest(path: Path) -> str:
    """The picture itself is kept, so that it moves with the club."""
    try:
        with path.open("rb") as file:
            picture = file.read(_LARGEST_CREST + 1)
    except OSError as error:
        raise FieldError("crest", f"{path} cannot be read: {error.strerror}.") from None
    if len(picture) > _LARGEST_CREST or not picture.startswith((b"\x89PNG", b"\xff\xd8\xff")):
        raise FieldError("crest", "Give a PNG or JPEG picture of at most 2 MB.")
    return base64.b64encode(picture).decode()


def checked_settings(texts: dict[str, str]) -> dict[str, str]:
    cleaned = {key.strip().lower().replace("-", "_"): text.strip() for key, text in texts.items()}
    if cleaned.get("crest"):
        cleaned["crest"] = _crest(Path(cleaned["crest"]))
    if cleaned.get("backup_folder"):
        second = Path(cleaned["backup_folder"]).expanduser().resolve()
        if not second.is_dir():
            raise FieldError("backup_folder", f"There is no folder {second}.")
        cleaned["backup_folder"] = str(second)
    parse_settings(cleaned)
    return cleaned


def checked_match_value(text: str) -> float | None:
    return parse_settings({"match_value": text.strip()}).match_value if text.strip() else None


def _checked_birth(born: str, today: date) -> str | None:
    try:
        year = int(born) if len(born) == 4 else date.fromisoformat(born).year
    except ValueError:
        year = 0
    if born and not today.year - 90 <= year <= today.year - 4:
        raise FieldError("born", "Give a year of birth such as 2001, or a date such as 2001-03-27.")
    return (born if len(born) == 4 else date.fromisoformat(born).isoformat()) if born else None


def save_player(
    db: Database,
    player_id: int | None,
    name: str,
    born: str,
    position: str,
    match_value: str,
    membership: tuple[date | None, date | None],
    today: date,
) -> int:
    joined, left = membership
    if joined and left and left < joined:
        raise FieldError("left", "The last day cannot be before the first.")
    name = clean_name(name)
    if not name:
        raise FieldError("name", "Give the player's name.")
    values = {
        "name": name,
        "born": _checked_birth(born.strip(), today),
        "position": position.strip() or None,
        "match_value": checked_match_value(match_value),
        "joined": joined and joined.isoformat(),
        "left": left and left.isoformat(),
    }
    known = rows.players(db)
    holder = next(
        (one for one in players.all_names(db) if spelling_key(one.spelling) == spelling_key(name)),
        None,
    )
    if holder and holder.player_id != player_id:
        raise FieldError(
            "name",
            f"{known[holder.player_id].name} already has this name. "
            "If they are one player, merge them.",
        )
    before = asdict(known[player_id]) if player_id in known else {}
    if player_id is None or player_id not in known:
        player_id = players.add_player(db, name)
    if holder is None:
        players.add_spelling(db, player_id, name)
    edits.write_edits(db, "players", player_id, _changed(values, before))
    return player_id


def merge_players(db: Database, player_id: int, into: int) -> None:
    known = rows.players(db)
    if player_id == into or into not in known:
        raise PitchloadError("Choose two different players to merge.")
    players.move_names(
        db,
        spellings(db, player_id),
        into,
        f"merging {known[player_id].name} into {known[into].name}",
    )


def split_player(db: Database, player_id: int, spelling: str) -> int:
    """The rows that came under this spelling become another player's."""
    names = spellings(db, player_id)
    moved = [name for name in names if name.spelling == spelling]
    if not moved or len(moved) == len(names):
        raise PitchloadError("A player can be split only by one of several spellings.")
    new_id = players.add_player(db, spelling)
    players.move_names(db, moved, new_id, f"splitting off {spelling}")
    return new_id


def _reading(injury: Injury) -> InjuryReading:
    back = injury.return_date.isoformat() if injury.return_date else None
    return InjuryReading(
        "", injury.injury_date.isoformat(), back, injury.tracks_return, injury.body_area,
        injury.side, injury.mechanism, injury.diagnosis, injury.session_type, injury.trace_minute,
        injury.tissue, injury.onset,
    )  # fmt: skip


def _fields(injury: Injury) -> dict[str, Any]:
    return _reading(injury)._asdict() | {
        "is_recurrence": injury.is_recurrence,
        "expected_return": injury.expected_return and injury.expected_return.isoformat(),
    }


def _as_known_on(injury: Injury, today: date) -> Injury:
    """A return after today is only expected."""
    if injury.return_date and injury.return_date <= today:
        return replace(injury, expected_return=None)
    if expected := injury.return_date or injury.expected_return:
        return replace(injury, return_date=None, expected_return=expected, tracks_return=True)
    return injury


def _check_injury(injury: Injury, others: list[Injury], today: date) -> None:
    if not FIRST_DAY <= injury.injury_date <= today:
        raise FieldError(
            "injury_date", f"The date of injury must lie between {FIRST_DAY.year} and today."
        )
    if (injury.return_date or injury.expected_return or date.max) < injury.injury_date:
        raise FieldError("return_date", "The return cannot be before the injury.")
    for other in others:
        same_site = (other.player_id, other.body_area, other.side) == (
            injury.player_id,
            injury.body_area,
            injury.side,
        )
        first, second = sorted((other, injury), key=lambda one: one.injury_date)
        is_ongoing = first.tracks_return and second.injury_date < (first.return_date or date.max)
        if same_site and (is_ongoing or first.injury_date == second.injury_date):
            raise FieldError(
                "injury_date",
                f"This overlaps the {other.label} of {day_text(other.injury_date)}. "
                "Correct that one instead.",
            )


def save_injury(db: Database, injury: Injury, today: date) -> int:
    stored = {one.record: one for one in rows.injuries(db, today)}
    before, injury = stored.pop(injury.record, None), _as_known_on(injury, today)
    _check_injury(injury, list(stored.values()), today)
    record = injury.record
    if before is None or record is None:
        record = imports.next_id(db, "injuries")
        name = spellings(db, injury.player_id)[0]
        imports.insert_rows(
            db, "injuries", [(Stored(record, record, None, name.id, _reading(injury)), [])]
        )
    changed = _changed(_fields(injury), _fields(before) if before else {"name": ""})
    # A corrected case outlives its import, whose date showed that the log's return lay ahead.
    if before and (foretold := rows.foretold_return(db, record)):
        changed["foretold"] = foretold
    edits.write_edits(db, "injuries", record, changed)
    return record


def delete_injury(db: Database, record: int) -> None:
    """The row stays, marked, so that importing its log again does not bring it back."""
    edits.write_edits(db, "injuries", record, {"deleted": True})
