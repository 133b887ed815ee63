"""A season of strength and jump tests for the invented club, as VALD's exports."""

import csv
import math
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from pitchload_engine.domain.injuries import Injury
from pitchload_engine.domain.records import Records

_ROUNDS, _DAYS_BETWEEN, _DAYS_BETWEEN_IN_REHAB = 18, 14, 4
_DROP, _IMBALANCE = 0.76, 0.79
_NOISE = 0.025
_FORCES = ("L Reps", "R Reps", "L Max Force (N)", "R Max Force (N)")
_HEADERS = {
    "NordBord": ("Device", "Test", *_FORCES),
    "ForceFrame": ("Position", "Direction", *_FORCES),
    "ForceDecks": ("Test Type", "Jump Height (Imp-Mom) [cm]", "RSI-modified (Imp-Mom) [m/s]"),
}
# The device that follows an injury to each part of the body.
_FOLLOWED_ON = {"thigh": "NordBord", "groin": "ForceFrame"}


def _rounds(records: Records) -> list[date]:
    """Every other Monday on which the club trained, up to the last."""
    trained = set(records.sessions["day"].tolist())
    last = records.today - timedelta(days=(records.today.weekday() - 1) % 7 + 1)
    days = (last - timedelta(days=_DAYS_BETWEEN * back) for back in reversed(range(_ROUNDS)))
    return [day for day in days if day == last or day.toordinal() in trained]


def _tests(
    rounds: list[date], injuries: list[Injury], today: date
) -> Iterator[tuple[date, str, Injury | None, float]]:
    """Day, device, any injury being followed, and the share of strength that it has left."""
    for day in rounds:
        if not any(case.injury_date <= day < (case.return_date or date.max) for case in injuries):
            yield from ((day, device, None, 1.0) for device in _HEADERS)
    for injury in injuries:
        device = _FOLLOWED_ON.get(injury.body_area or "", "ForceDecks")
        days_out = ((injury.return_date or today) - injury.injury_date).days
        pace = days_out / 3 if injury.return_date else 16
        for since in range(_DAYS_BETWEEN_IN_REHAB, days_out, _DAYS_BETWEEN_IN_REHAB):
            day = injury.injury_date + timedelta(days=since)
            if day >= rounds[0]:
                yield day, device, injury, 1 - 0.5 * math.exp(-since / pace)


def write_tests(folder: Path, records: Records, seed: int = 11) -> None:
    """One fit player's left Nordic drops in the last round, and another's groin is uneven."""
    random, rounds = np.random.default_rng(seed), _rounds(records)
    rows: dict[str, list[list[object]]] = {device: [] for device in _HEADERS}
    lately_out = {
        injury.player_id
        for injury in records.injuries
        if (injury.return_date or date.max) > rounds[-1]
    }
    fit = [player_id for player_id in records.players if player_id not in lately_out]
    joined = records.sessions.groupby("player_id")["day"].min()
    fit = [player_id for player_id in fit if joined[player_id] <= rounds[0].toordinal()]
    dropping, uneven = fit[len(fit) // 2], fit[len(fit) // 3]
    for player in records.players.values():
        injuries = [injury for injury in records.injuries if injury.player_id == player.id]
        nordic, squeeze, pull = random.normal([[390], [410], [380]], 38) * random.normal(
            1, 0.02, (3, 2)
        )
        jump = random.normal(38, 3.5) * np.array([1, 0.0135])
        squeeze[1] *= _IMBALANCE if player.id == uneven else 1
        since = [day for day in rounds if day.toordinal() >= joined[player.id]]
        for day, device, injury, share in _tests(since, injuries, records.today):
            if day == rounds[-1] and player.id == dropping and device == "NordBord":
                sides = np.array([_DROP, 1])
            else:
                hurt = injury.side if injury else None
                sides = np.array([share if hurt != "right" else 1, share if hurt != "left" else 1])
            noise = random.uniform(1 - _NOISE, 1 + _NOISE, (2, 2))
            figures: list[list[object]] = [["CMJ", *(jump * share * noise[0]).round(2)]]
            if device == "NordBord":
                figures = [["NordBord-1", "Nordic", 3, 3, *(nordic * sides * noise[0]).round()]]
            elif device == "ForceFrame":
                figures = [
                    ["Hip AD/AB - 45", "Squeeze", 3, 3, *(squeeze * sides * noise[0]).round()],
                    ["Hip AD/AB - 45", "Pull", 3, 3, *(pull * noise[1]).round()],
                ]
            rows[device] += [[player.name, day, *row] for row in figures]
    for device, header in _HEADERS.items():
        with (folder / f"{device}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("Name", "Date", *header), *rows[device]])
