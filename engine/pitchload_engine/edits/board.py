"""Dismissing an item of the morning board, and bringing it back."""

from collections.abc import Iterable
from datetime import date

from pitchload_engine.domain.board import Dismissal, Item
from pitchload_engine.domain.drafts import added
from pitchload_engine.domain.log import Draft
from pitchload_engine.records.view import View


def dismiss(view: View, item: Item, day: date) -> list[Draft]:
    return [added(Dismissal(item.player_id, day, item.concern.flag, item.key))]


def bring_back(view: View, items: Iterable[Item], day: date) -> list[Draft]:
    return [
        added(Dismissal(item.player_id, day, item.concern.flag, item.key, False)) for item in items
    ]
