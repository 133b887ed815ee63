"""Turning a value, or a change to one, into an entry for the log."""

from datetime import date
from typing import Any

import msgspec
from msgspec.structs import fields

from pitchload_engine.domain.kinds import TYPED
from pitchload_engine.domain.log import MOVED, Action, Draft, Fields, difference


def fields_of(value: Any) -> Fields:
    """Those that the log holds in an entry's payload, checked against their types."""
    found: Fields = msgspec.json.decode(msgspec.json.encode(value, enc_hook=_plain))
    msgspec.convert(found, type(value), str_keys=True)
    return {name: item for name, item in found.items() if name not in ("player_id", "record")}


def _plain(value: Any) -> Any:
    """A numpy scalar as Python's own."""
    return value.item()


def _draft(action: Action, changed: Fields, *versions: Any) -> Draft:
    value, kind = versions[-1], TYPED[type(versions[-1])]
    days: list[date] = [
        getattr(version, kind.day) for version in versions if hasattr(version, kind.day)
    ]
    return Draft(
        kind=kind.name,
        action=action,
        fields=changed,
        player_id=getattr(value, "player_id", None),
        record=getattr(value, "record", None),
        day=min(days, default=None),
    )


def added(value: Any, action: Action = Action.ADD) -> Draft:
    """Empty fields are left out, so that a file which brings the same record can fill them."""
    empty = {field.name for field in fields(value) if field.default is None}
    stated = {
        name: item
        for name, item in fields_of(value).items()
        if item is not None or name not in empty
    }
    return _draft(action, stated, value)


def amended(before: Any, after: Any) -> list[Draft]:
    """Only what differs is logged, so a corrected export can still change the other fields."""
    changed = difference(fields_of(before), fields_of(after))
    if getattr(before, "player_id", None) != getattr(after, "player_id", None):
        changed[MOVED] = True
    return [_draft(Action.AMEND, changed, before, after)] if changed else []


def deleted(value: Any) -> Draft:
    return _draft(Action.DELETE, {}, value)
