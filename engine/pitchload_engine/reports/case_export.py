"""A player's case files as files of their export."""

import re
from collections.abc import Iterator

import pandas as pd
from msgspec.structs import asdict

from pitchload_engine.domain.cases import CaseEvents, Clearance
from pitchload_engine.domain.injuries import Injury
from pitchload_engine.records.cases import case_events
from pitchload_engine.records.view import View
from pitchload_engine.reports.exports import to_csv
from pitchload_engine.store.tables import attachments


def _tables(injury: Injury, events: CaseEvents) -> dict[str, list[dict[str, object]]]:
    stages = events.programme.stages if events.programme else ()
    return {
        "notes": [
            {"note": number, "date": version.note.day, "by": version.note.by}
            | {"text": version.note.text, "written_at": version.written_at}
            | {"stands": "yes" if version is versions[-1] else "no, amended"}
            for number, versions in enumerate(reversed(events.notes), 1)
            for version in versions
        ],
        "programme": [
            {"stage": stage.name, "criterion": criterion.label}
            for stage in stages
            for criterion in stage.criteria
        ],
        "stages": [asdict(move) | {"unmet": "; ".join(move.unmet)} for move in events.moves],
        "judgements": [asdict(judgement) for judgement in events.judgements],
        "sign-offs": [
            {"what": clearance.label} | asdict(signed) | {"unmet": "; ".join(signed.unmet)}
            for clearance in Clearance
            if (signed := getattr(injury, clearance))
        ],
    }


def case_files(view: View, player_id: int) -> Iterator[tuple[str, bytes]]:
    """Each with its path in the zip. Numbers keep apart those of one day or one name."""
    own = [injury for injury in view.injuries if injury.player_id == player_id]
    for number, injury in enumerate(own, 1):
        folder, events = f"cases/{number} {injury.injury_date}", case_events(view, injury)
        for name, rows in _tables(injury, events).items():
            if rows:
                yield f"{folder}/{name}.csv", to_csv(pd.DataFrame(rows)).encode("utf-8-sig")
        for place, attachment in enumerate(events.attachments, 1):
            name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", attachment.name)
            path = f"{folder}/attachments/{place} {name}"
            if contents := attachments.read(view.db, attachment.digest):
                yield path, contents
            else:
                yield f"{path} left out.txt", b"The club's copy of this file is damaged."
