"""The log of unexpected errors."""

import logging
import traceback
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from pitchload_desktop import places

UNEXPECTED = "Something went wrong inside Pitchload. What you had saved is as it was."


def log(error: BaseException) -> str:
    """Where and what kind, but not its message, which may hold a name. Returns what to say."""
    frames = [
        f"  {'/'.join(Path(call.filename).parts[-2:])}:{call.lineno} in {call.name}"
        for call in traceback.extract_tb(error.__traceback__)
    ]
    path = places.home() / "errors.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(
            RotatingFileHandler(path, maxBytes=500_000, backupCount=1, encoding="utf-8")
        ) as handler:
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            handler.emit(logging.makeLogRecord({"msg": "\n".join([type(error).__name__, *frames])}))
    return f"{UNEXPECTED} The details, without any names, are in {path}."
