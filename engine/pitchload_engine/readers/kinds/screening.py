"""Telling strength and jump tests from sessions. Their reader belongs here."""

from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.domain.text import words
from pitchload_engine.readers.tables.headers import TEST_WORDS
from pitchload_engine.readers.tables.table import Table

# A force plate also reports times, speeds and loads, but none of these.
_ONLY_OF_SESSIONS = (
    "distance_m", "hsr_m", "player_load", "hr_mean_bpm", "rpe", "injury_date", "return_date",
    *WELLNESS_ITEMS,
)  # fmt: skip


def is_screening(table: Table) -> bool:
    if any(name in table for name in _ONLY_OF_SESSIONS):
        return False
    if "minutes" in table.layout.chosen.values():
        return False
    texts = [header.text for header in table.layout.headers]
    signs = sum(not TEST_WORDS.isdisjoint(words(text)) for text in texts)
    signs += any(
        not TEST_WORDS.isdisjoint(words(text)) for text in set(table.texts("session_type"))
    )
    is_timed = "minutes" in table or "played" in table
    return signs > (2 if is_timed else 0)
