"""What a column can be read as, in a physio's words, and what a file's columns were read as."""

from msgspec import Struct

from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.questions import OWN_MEASURE
from pitchload_engine.domain.text import count

_LONGEST_EXAMPLE = 28
FIELD_GROUPS = {
    "Who and when": {
        "player": "Player", "first_name": "First name", "last_name": "Surname",
        "player_code": "Player's code", "date": "Date", "weekday": "Day of the week",
        "start": "Start time", "end": "End time", "title": "Session title",
        "session_type": "Session type", "tags": "Tags", "split": "Drill or period", "team": "Team",
        "position": "Position", "born": "Born",
    },
    "Load": {
        "played": "Minutes played",
        **{key: metric.label for key, metric in METRICS.items()},
        "pace": "Distance a minute",
    },
    "Wellness": WELLNESS_ITEMS,
    "Injury": {
        "injury_date": "Injury date", "return_date": "Return date", "days_lost": "Days lost",
        "body_area": "Body area", "side": "Side", "mechanism": "Mechanism",
        "diagnosis": "Diagnosis", "tissue": "Tissue", "onset": "Sudden or gradual",
        "injury_or_illness": "Injury or illness",
    },
    "Strength and jump tests": {"test_result": "Test result"},
    "Fixture": {"opponent": "Opponent", "venue": "Venue", "competition": "Competition"},
    "Raw trace": {
        "elapsed": "Elapsed time", "stamp": "Timestamp", "speed": "Speed", "odometer": "Odometer",
        "latitude": "Latitude", "longitude": "Longitude", "x": "X", "y": "Y",
    },
}  # fmt: skip
FIELD_TITLES = {key: title for fields in FIELD_GROUPS.values() for key, title in fields.items()} | {
    "unix_start": "Start time",
    "time": "Time",
    "test_detail": "About the test",
    "centiseconds": "Hundredths of a second",
    OWN_MEASURE: "The club's own measure",
    "": "Not read",
}


class ColumnPreview(Struct, frozen=True):
    label: str
    """Its header, made unique within the table."""
    field: str
    """What it was read as: a key of FIELD_TITLES."""
    examples: list[str]
    is_numeric: bool

    @property
    def read_as(self) -> str:
        return FIELD_TITLES.get(self.field, self.field.replace("_", " ").capitalize())

    @property
    def values(self) -> str:
        return " | ".join(text[:_LONGEST_EXAMPLE] for text in self.examples) or "(empty)"


class TablePreview(Struct, frozen=True):
    fingerprint: str
    file: str
    """With the sheet's name, where a workbook has several."""
    columns: list[ColumnPreview]

    @property
    def read_first(self) -> list[ColumnPreview]:
        """Some exports have over a thousand columns."""
        return sorted(self.columns, key=lambda column: not column.field)

    @property
    def tally(self) -> str:
        read = sum(bool(column.field) for column in self.columns)
        return f"{count(read, 'column')} read, {len(self.columns) - read:,} not read"
