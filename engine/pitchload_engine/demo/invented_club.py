"""An invented club, written as the files that a real one would have."""

import csv
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct, field

from pitchload_engine.demo.invented_traces import write_trace
from pitchload_engine.domain.structs import replace

NAME = "Demo Town FC"
FIRST_TEAM, YOUTH_TEAM = "First team", "Under-21s"
PHYSIO, DOCTOR = "Demo physio", "Demo doctor"
_FIRST_NAMES = (
    "Aksel Bruno Callum Dario Elias Fintan Gaël Hamid Iker Joël Kwame Lasse Mateo Noam Osian Piet "
    "Rui Stefan Tomás Umar Viggo Wes Xabi Yusuf Zoran"
)
_LAST_NAMES = (
    "Aldervik Brantôme Corrigall Dunmoor Eskelund Farrowby Galdeano Holmquist Ibarrola Jessamy "
    "Kestrane Lindmoor Marlowe-Diaz Norcastle Okonedo Pellerin Quarrie Rosvall Sandoré "
    "Thistlewood Urquell Vantongel Wexcombe Yarrowin Zelnik"
)
_POSITIONS = ["Goalkeeper"] * 2 + ["Defender"] * 8 + ["Midfielder"] * 9 + ["Forward"] * 6
_YOUTH = {
    "Goalkeeper": "Anders Tolvane",
    "Defender": "Baptiste Orlaine, Cian Merrowby, Dele Ashgrove, Emre Solvik, Finlay Drummore",
    "Midfielder": "Gonçalo Verrin, Hugo Lantreau, Idris Penhallow, Jonas Ekvarn",
    "Forward": "Kofi Bramwick, Luca Serravale, Milo Hartigane",
}
_YOUTH_WEEKS = 20
_OPPONENTS = (
    "Northfield",
    "Eastbrook",
    "Harbour City",
    "Millbank",
    "Westmere",
    "Stonegate",
    "Lakeside",
)
_SITES = {
    "Hamstring": 0.3,
    "Calf": 0.14,
    "Groin": 0.16,
    "Knee": 0.14,
    "Ankle": 0.18,
    "Lower back": 0.08,
}
_SEASON_WEEKS, _BREAK_WEEKS, _PRESEASON_WEEKS = 44, 8, 5
# Weekday -> (its label, minutes, metres a minute, share at high speed). Saturday is the match.
_WEEK = {
    0: ("Match Day +2", 62, 58, 0.015),
    1: ("Match Day -4", 84, 70, 0.035),
    3: ("Match Day -2", 78, 72, 0.05),
    4: ("Match Day -1", 52, 54, 0.02),
}
_HEADER = (
    "Session Date", "Session Day of Week", "Player Name", "Session Title", "Session Type",
    "Drill Title", "Total Time", "Total Distance", "High Speed Running (Absolute)",
    "Distance Zone 6 (Absolute)", "HML Distance", "Accelerations", "Decelerations",
    "Dynamic Stress Load", "Max Speed",
)  # fmt: skip
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class _Player(Struct):
    name: str
    position: str
    born: date
    frailty: float
    pace: float
    standing: float
    back_on: date = date.min


class _Season(Struct):
    random: np.random.Generator
    players: list[_Player]
    today: date
    exports: dict[date, list[list[Any]]] = field(default_factory=dict)
    injuries: list[list[Any]] = field(default_factory=list)
    last_match: list[tuple[date, str, str, list[float]]] = field(default_factory=list)
    ratings: list[list[Any]] = field(default_factory=list)

    def _figures(self, player: _Player, minutes: float, pace: float, fast: float) -> Any:
        keeper = player.position == "Goalkeeper"
        metres = (
            minutes * pace * player.pace * (0.5 if keeper else 1) * self.random.lognormal(0, 0.07)
        )
        hsr = metres * fast * (0.1 if keeper else 1) * self.random.lognormal(0, 0.3)
        shares = np.array([0.14, 0.009, 0.0085, 0.04]) * self.random.lognormal(0, 0.15, 4)
        return np.array(
            [
                minutes,
                metres,
                hsr,
                hsr * self.random.uniform(0.08, 0.25),
                *(metres * shares + [hsr, 0, 0, 0]),
            ]
        )

    def _record(
        self,
        day: date,
        player: _Player,
        title: str,
        kind: str,
        drills: dict[str, Any],
        between: float,
    ) -> None:
        whole = sum(drills.values()) + np.array([between, between * 12, 0, 0, 0, 0, 0, 0])
        top = self.random.normal(31 if kind == "Match Day" else 27, 1.4) * player.pace
        rows = self.exports.setdefault(day - timedelta(days=day.weekday()), [])
        for drill, (minutes, *values) in {"Entire Session": whole, **drills}.items():
            spelled = [
                f"{value:.0f}" if index in (4, 5) else f"{value:.1f}"
                for index, value in enumerate(values)
            ]
            time = timedelta(seconds=round(minutes * 60))
            rows.append(
                [
                    f"{day:%d/%m/%Y}",
                    _WEEKDAYS[day.weekday()],
                    player.name,
                    title,
                    kind,
                    drill,
                    time,
                    *spelled,
                    f"{top:.2f}",
                ]
            )

    def _take_part(self, day: date, player: _Player, minutes: float, is_match: bool) -> None:
        rating = np.clip(round(self.random.normal(8 if is_match else minutes / 15, 0.9)), 1, 10)
        self.ratings.append([day, player.name, round(minutes), rating])
        just_back = 1 + 2.5 * 0.5 ** ((day - player.back_on).days / 10)
        if (
            self.random.random()
            < minutes / 60_000 * (36 if is_match else 3.7) * player.frailty * just_back
        ):
            player.back_on = day + timedelta(
                days=2 + round(min(self.random.lognormal(2.2, 0.9), 120))
            )
            self.injuries.append([
                player.name, day, player.back_on if player.back_on <= self.today else "",
                site := self.random.choice(list(_SITES), p=list(_SITES.values())),
                str(self.random.choice(["Left", "Right"])) * (site != "Lower back"),
                "Contact" if self.random.random() < (0.4 if is_match else 0.2) else "Non-contact",
            ])  # fmt: skip

    def train(self, day: date, scale: float) -> None:
        kind, planned, pace, fast = _WEEK[day.weekday()]
        minutes = planned * scale * self.random.lognormal(0, 0.08)
        for player in self.players:
            is_fit = day >= player.back_on
            if not is_fit and (player.back_on - day).days <= 6:
                self._record(
                    day,
                    player,
                    "Individual",
                    "Rehab",
                    {"Running": self._figures(player, 30, 80, 0.02)},
                    5,
                )
            elif is_fit and self.random.random() > 0.012:  # Now and then a unit is left behind.
                drills = {
                    "Warm up": self._figures(player, minutes * 0.25, pace * 0.9, 0),
                    "Main": self._figures(player, minutes * 0.75, pace * 1.05, fast * 1.3),
                }
                self._record(day, player, kind, kind, drills, 6)
                self._take_part(day, player, minutes, is_match=False)

    def play(self, day: date, opponent: str) -> None:
        fit = sorted(
            (p for p in self.players if day >= p.back_on),
            key=lambda p: -p.standing - self.random.normal(0, 0.6),
        )
        self.last_match.clear()
        keepers = [p for p in fit if p.position == "Goalkeeper"]
        outfield = [p for p in fit if p not in keepers]
        for rank, player in enumerate(keepers[:1] + outfield[:14]):
            halves = (
                {"First Half": 47.0, "Second Half": 49.0 if rank < 7 else 24.0}
                if rank < 11
                else {"Second Half": 25.0}
            )
            drills = {
                half: self._figures(player, minutes, 108, 0.065) for half, minutes in halves.items()
            }
            self._record(day, player, f"vs {opponent}", "Match Day", drills, 25)
            self.last_match.append((day, player.name, player.position, list(halves.values())))
            self._take_part(day, player, sum(halves.values()), is_match=True)
        for player in keepers[1:] + outfield[14:]:
            self._record(
                day,
                player,
                "Top-up",
                "Training",
                {"Running": self._figures(player, 40, 95, 0.08)},
                4,
            )
            self._take_part(day, player, 40, is_match=False)


def write_rows(path: Path, header: tuple[str, ...], rows: list[list[Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def _name(number: int) -> str:
    first_names, last_names = _FIRST_NAMES.split(), _LAST_NAMES.split()
    name = f"{first_names[number % 25]} {last_names[(7 * number + number // 25) % 25]}"
    return name + f" {number // 625 + 1}" * (number >= 625)


def _player(
    random: np.random.Generator, name: str, position: str, today: date, ages: tuple[float, float]
) -> _Player:
    born = today - timedelta(days=int(random.uniform(*ages) * 365))
    return _Player(
        name, position, born, random.gamma(2.5, 0.4), random.normal(1, 0.04), random.normal()
    )


def _write_team(folder: Path, season: _Season, weeks: int, team: str | None) -> None:
    """Plays out so many weeks up to yesterday, and lists five more of fixtures."""
    today, fixtures, is_youth = season.today, [], team == YOUTH_TEAM
    start = today - timedelta(days=today.weekday(), weeks=weeks)
    for offset in range(7 * (weeks + 5)):
        day, week = start + timedelta(days=offset), offset // 7 % (_SEASON_WEEKS + _BREAK_WEEKS)
        if week >= _SEASON_WEEKS:
            continue
        if day.weekday() == 5 and week >= 2:
            opponent = _OPPONENTS[week % len(_OPPONENTS)] + " U21" * is_youth
            fixtures.append([day, opponent, "Home" if week % 2 != is_youth else "Away"])
            if day < today:
                season.play(day, opponent)
        elif day.weekday() in _WEEK and day < today:
            season.train(day, 1.2 if week < _PRESEASON_WEEKS else 1.0)
    for monday, rows in season.exports.items():
        write_rows(folder / "gps" / f"week of {monday}.csv", _HEADER, rows)
    heading, named = (("Team",), [team]) if team else ((), [])
    write_rows(
        folder / "squad.csv",
        ("Player", "Date of birth", "Position", *heading),
        [[p.name, p.born, p.position, *named] for p in season.players],
    )
    write_rows(
        folder / "injuries.csv",
        ("Player", "Injury date", "Return date", "Body area", "Side", "Mechanism"),
        season.injuries,
    )
    write_rows(folder / "rpe.csv", ("Date", "Player", "Minutes", "RPE"), season.ratings)
    write_rows(
        folder / "fixtures.csv",
        ("Date", "Opponent", "Venue", *heading),
        [[*fixture, *named] for fixture in fixtures],
    )


def write_demo_files(
    folder: Path,
    today: date,
    seed: int = 7,
    players: int = 25,
    seasons: int = 2,
    team: str | None = None,
) -> None:
    """Weekly exports up to yesterday, one match's traces, a squad, RPE, injuries and fixtures."""
    random = np.random.default_rng(seed)
    squad = [
        _player(random, _name(n), _POSITIONS[n % 25], today, (18.5, 34)) for n in range(players)
    ]
    season = _Season(random, squad, today)
    weeks = (seasons - 1) * (_SEASON_WEEKS + _BREAK_WEEKS) + _SEASON_WEEKS - 6
    _write_team(folder, season, weeks, team)
    for appearance in season.last_match:
        write_trace(folder / "raw", random, *appearance)


def write_youth_files(folder: Path, today: date, seed: int = 25) -> None:
    """The same for a second team, whose records are newer and who have no raw traces."""
    random = np.random.default_rng(seed)
    squad = [
        replace(_player(random, name, position, today, (19.5, 20.9)), frailty=0.12)
        for position, names in _YOUTH.items()
        for name in names.split(", ")
    ]
    _write_team(folder, _Season(random, squad, today), _YOUTH_WEEKS, YOUTH_TEAM)
