"""The fixed lists of words. Each member is stored, exported and compared as its text."""

from enum import StrEnum


class SessionType(StrEnum):
    MATCH = "match"
    TRAINING = "training"
    REHAB = "rehab"


class Availability(StrEnum):
    FULL = "full"
    MODIFIED = "modified"
    REHAB = "rehab"
    OUT = "out"
    ILL = "ill"
    AWAY = "away"
