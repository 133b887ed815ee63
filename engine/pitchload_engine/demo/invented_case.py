"""A hamstring injury in the middle of its rehab, for the invented club."""

from datetime import date, timedelta
from pathlib import Path

import pandas as pd

from pitchload_engine.demo.invented_club import DOCTOR, PHYSIO
from pitchload_engine.demo.invented_injuries import long_fit, read
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.rehab import STARTING_POINTS, Judgement, StageMove
from pitchload_engine.domain.structs import replace
from pitchload_engine.edits.facade import Edits

_DAYS_AGO = 20
_EXPECTED_AFTER_DAYS = 30
# Days since the injury -> the note's author and text.
_NOTES = {
    0: (
        PHYSIO,
        "Pulled up in a sprint. Tender over mid biceps femoris, no gap. Ice, compression.",
    ),
    2: (DOCTOR, "MRI: grade 2 strain of the long head, at the junction. The tendon is intact."),
    5: (PHYSIO, "Walking freely. Isometrics at 30 and 90 degrees, pain 1/10. Jogging tomorrow."),
    10: (PHYSIO, "Strides went well. Started sliders and assisted Nordics."),
    15: (PHYSIO, "Straight leg raise now level. No reaction to yesterday's runs."),
    19: (PHYSIO, "Ball work and curved runs. Still guards a little when nearly flat out."),
}
# Days since the injury on which each later stage begins.
_STAGES_BEGIN = (5, 17)
_LETTER = "Invented data.\nMRI of the left thigh: a grade 2 strain of biceps femoris.\n"


def _days(sessions: pd.DataFrame) -> "pd.Series[pd.Timestamp]":
    return pd.to_datetime(sessions["Session Date"], format="%d/%m/%Y")


def _rehab_row(name: str, day: date, days_since: int, top_kmh: float) -> dict[str, str]:
    done = days_since / _DAYS_AGO
    metres, fast = 1200 + 2600 * done, max(done - 0.45, 0) * 300
    return {
        "Player Name": name,
        "Session Date": f"{day:%d/%m/%Y}",
        "Session Day of Week": f"{day:%A}",
        "Session Title": "Individual",
        "Session Type": "Rehab",
        "Drill Title": "Entire Session",
        "Total Time": str(timedelta(minutes=round(20 + 25 * done))),
        "Total Distance": f"{metres:.1f}",
        "High Speed Running (Absolute)": f"{fast:.1f}",
        "Distance Zone 6 (Absolute)": f"{fast * 0.05 * (done > 0.8):.1f}",
        "HML Distance": f"{metres * 0.1 + fast:.1f}",
        "Accelerations": f"{metres * 0.006:.0f}",
        "Decelerations": f"{metres * 0.005:.0f}",
        "Dynamic Stress Load": f"{metres * 0.035:.1f}",
        "Max Speed": f"{top_kmh * min(0.3 + 0.68 * done, 0.92):.2f}",
    }


def write_case(folder: Path, today: date) -> tuple[str, date]:
    """Turns one player's last weeks in the demo's files into rehab. Returns who, and the onset."""
    traced = " ".join(path.name for path in folder.glob("raw/*"))
    name = min(long_fit(folder, today), key=lambda fit: fit in traced)
    weeks = {path: read(path) for path in sorted(folder.glob("gps/*.csv"))[-9:]}
    own = pd.concat([rows[rows["Player Name"] == name] for rows in weeks.values()])
    own = own[_days(own).dt.date <= today - timedelta(days=_DAYS_AGO)]
    onset, top_kmh = _days(own).max().date(), own["Max Speed"].astype(float).max()
    for path, rows in weeks.items():
        days = _days(rows).dt.date
        rehab = [
            _rehab_row(name, day, (day - onset).days, top_kmh)
            for day in sorted(set(days))
            if (day - onset).days > _STAGES_BEGIN[0]
        ]
        kept = rows[(rows["Player Name"] != name) | (days <= onset)]
        pd.DataFrame([*kept.to_dict("records"), *rehab]).to_csv(path, index=False)
    for file, column in (("rpe.csv", "Date"), ("injuries.csv", "Injury date")):
        rows = read(folder / file)
        is_later = (rows["Player"] == name) & (rows[column] > str(onset))
        rows[~is_later].to_csv(folder / file, index=False)
    for path in folder.glob(f"raw/*{name}*"):
        path.unlink()
    return name, onset


def type_case(edits: Edits, records: Records, name: str, onset: date, scratch: Path) -> None:
    player_id = next(player.id for player in records.players.values() if player.name == name)
    injury = Injury(player_id, onset, None, "thigh", "left", "non-contact", "Hamstring injury")
    expected = onset + timedelta(days=_EXPECTED_AFTER_DAYS)
    injury = replace(injury, tissue="muscle", onset="sudden", expected_return=expected)
    record, programme = edits.save_injury(injury).record or 0, STARTING_POINTS["Hamstring"]
    edits.set_programme(record, programme)
    letter = scratch / "MRI report.txt"
    letter.write_text(_LETTER, encoding="utf-8")
    edits.attach(record, [letter])
    for days, (by, text) in _NOTES.items():
        edits.write_note(record, onset + timedelta(days=days), by, text)
    for place, days in enumerate(_STAGES_BEGIN):
        day, (stage, following) = onset + timedelta(days=days), programme.stages[place : place + 2]
        for criterion in (c for c in stage.criteria if c.target_percent is None):
            met = Judgement(
                day=day, stage=stage.name, criterion=criterion.label, is_met=True, by=PHYSIO
            )
            edits.judge(record, met)
        edits.move_stage(record, StageMove(day=day, stage=following.name, by=PHYSIO))
