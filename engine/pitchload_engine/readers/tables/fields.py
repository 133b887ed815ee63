"""What a column can be read as, in a physio's words."""

from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS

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
    "Fixture": {"opponent": "Opponent", "venue": "Venue", "competition": "Competition"},
    "Raw trace": {
        "elapsed": "Elapsed time", "stamp": "Timestamp", "speed": "Speed", "odometer": "Odometer",
        "latitude": "Latitude", "longitude": "Longitude", "x": "X", "y": "Y",
    },
}  # fmt: skip
FIELD_TITLES = {key: title for fields in FIELD_GROUPS.values() for key, title in fields.items()} | {
    "unix_start": "Start time",
    "time": "Time",
    "centiseconds": "Hundredths of a second",
}
