"""Changing the club's settings."""

import base64
from pathlib import Path

from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.errors import FieldError
from pitchload_engine.domain.log import Draft
from pitchload_engine.domain.settings import Setting, parse_settings
from pitchload_engine.records.view import View

_LARGEST_CREST = 2_000_000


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


def checked(texts: dict[str, str]) -> dict[str, str]:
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


def changed(view: View, texts: dict[str, str]) -> list[Draft]:
    held = view.settings_texts
    return [added(Setting(key, text)) for key, text in texts.items() if text != held.get(key, "")]
