"""Wellness answers against each player's own usual, on scales that run either way round."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from msgspec import Struct, field

from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.grid import Flags
from pitchload_engine.workload.loads import load_metrics
from pitchload_engine.workload.measures import Workload
from pitchload_engine.workload.rolling import CHRONIC_DAYS, shifted

_SCALE_DAYS = 180
_FEWEST_ANSWERS = 5
_SCALE_TOPS = (5, 7, 10, 100)
_SLEEP_SPAN_HOURS = 8
_LEAST_SPREAD = 0.125
"""Of the scale, so that one point is not remarkable in a player who always answers alike."""
_WORSE, _FAR_WORSE = 1.5, 2.5
"""In the player's own standard deviations."""
_LARGE_SHARE = 0.35
"""Of the scale. So large a fall counts as far worse, however much the player's answers vary."""
_SEVERAL = 3
_FEWEST_PAIRS, _CLEAR_EVIDENCE = 30, 4.0
"""A correlation's distance from zero, in standard errors."""
_FOLLOW_LOAD = ("fatigue", "soreness")
_HIGH_IS_GOOD_BY_NAME = ("readiness", "mood")


class Answer(Struct, frozen=True):
    item: str
    value: float
    usual: float
    worse_by: float
    """In the player's own standard deviations."""
    is_far: bool

    @property
    def text(self) -> str:
        return f"{WELLNESS_ITEMS[self.item]} {round(self.value, 1):g} (usually {self.usual:.1f})"


def _centred(values: Floats) -> Floats:
    """Each player's values less their mean, in units of the club's spread."""
    known = np.maximum(np.sum(~np.isnan(values), axis=1, keepdims=True), 1)
    apart = values - np.nansum(values, axis=1, keepdims=True) / known
    spread = np.sqrt(np.nansum(apart**2) / known.sum())
    return np.asarray(apart / (spread or 1))


def _evidence(first: Floats, second: Floats) -> float:
    """The correlation of two centred series, in standard errors."""
    both = ~np.isnan(first + second)
    x, y = first[both], second[both]
    size = float(np.sqrt((x @ x) * (y @ y)))
    return float(x @ y) / size * len(x) ** 0.5 if size and len(x) >= _FEWEST_PAIRS else 0.0


class Wellness(Struct, frozen=True, dict=True):
    """As it was known on one column of the grid. Arrays are players by the days up to it."""

    workload: Workload
    column: int
    _judged: dict[tuple[int, int], list[Answer]] = field(default_factory=dict)

    @cached_property
    def answers(self) -> dict[str, Floats]:
        grid, found = self.workload.grid, {}
        last, rows = grid.first_day + self.column, grid.records.wellness
        rows = rows[rows["day"].between(last - _SCALE_DAYS + 1, last)]
        for item, own in rows.groupby("item", observed=True):
            found[str(item)] = values = np.full((grid.shape[0], _SCALE_DAYS), np.nan)
            places = own["player_id"].map(grid.rows).to_numpy(), own["day"].to_numpy() - last - 1
            values[places] = own["value"].to_numpy()
        return found

    @cached_property
    def answered(self) -> Flags:
        none = np.zeros((self.workload.grid.shape[0], _SCALE_DAYS), dtype=bool)
        return np.asarray(np.any([none, *(~np.isnan(v) for v in self.answers.values())], axis=0))

    def _load_of_the_day_before(self) -> Floats:
        load = self.workload.load(load_metrics(self.workload.grid, None)[0]).values
        padded = np.pad(load, ((0, 0), (_SCALE_DAYS, 0)), constant_values=np.nan)
        return shifted(padded, 1)[:, self.column + 1 : self.column + 1 + _SCALE_DAYS]

    @cached_property
    def directions(self) -> dict[str, int]:
        """By item: 1 where high is good, -1 where low is, and 0 where the answers do not show.

        What the club has stated holds. Otherwise players are sorer and more tired after a hard
        day, and feel better after a long night, and the other items are set against those settled.
        """
        centred = {item: _centred(values) for item, values in self.answers.items()}
        stated = dict(self.workload.grid.records.settings.wellness_best)
        found = {item: stated.get(item, int(item == "sleep_hours")) for item in centred}
        easy_day = -_centred(self._load_of_the_day_before())

        def settle(items: Iterable[str], *also_good: Floats) -> None:
            good = [*also_good, *(found[item] * centred[item] for item in found if found[item])]
            for item in (item for item in items if found.get(item) == 0):
                each = (_evidence(centred[item], sign) for sign in good)
                strongest = max(each, key=abs, default=0.0)
                found[item] = int(np.sign(strongest)) * (abs(strongest) >= _CLEAR_EVIDENCE)

        settle(_FOLLOW_LOAD, easy_day)
        settle(centred)
        found |= {item: 1 for item in _HIGH_IS_GOOD_BY_NAME if found.get(item) == 0}
        settle(centred)
        return found

    @cached_property
    def _spans(self) -> dict[str, float]:
        """Of each item's scale, which is taken to start at 1."""
        highest = {item: float(np.nanmax(values)) for item, values in self.answers.items()}
        tops = {i: next((t for t in _SCALE_TOPS if t >= most), most) for i, most in highest.items()}
        return {item: top - 1.0 for item, top in tops.items()} | {"sleep_hours": _SLEEP_SPAN_HOURS}

    def judged(self, row: int, days_ago: int = 0) -> list[Answer]:
        """That day's answers that have a usual to be set against, worst first."""
        if (row, days_ago) not in self._judged:
            self._judged[row, days_ago] = self._judge(row, days_ago)
        return self._judged[row, days_ago]

    def _judge(self, row: int, days_ago: int) -> list[Answer]:
        found, place = [], _SCALE_DAYS - 1 - days_ago
        for item, values in self.answers.items():
            value, earlier = values[row, place], values[row, place - CHRONIC_DAYS : place]
            if np.sum(~np.isnan(earlier)) < _FEWEST_ANSWERS:  # Such as a form sent once a week.
                earlier = values[row, :place][~np.isnan(values[row, :place])][-_FEWEST_ANSWERS:]
            earlier = earlier[~np.isnan(earlier)]
            if np.isnan(value) or len(earlier) < _FEWEST_ANSWERS:
                continue
            usual, span, direction = earlier.mean(), self._spans[item], self.directions[item]
            fall = direction * (usual - value) if direction else abs(usual - value)
            worse_by = fall / max(earlier.std(ddof=1), _LEAST_SPREAD * span)
            is_far = worse_by >= _FAR_WORSE or (worse_by >= _WORSE and fall >= _LARGE_SHARE * span)
            found.append(Answer(item, float(value), float(usual), float(worse_by), bool(is_far)))
        return sorted(found, key=lambda answer: -answer.worse_by)

    def worse(self, row: int, days_ago: int = 0) -> list[Answer]:
        return [answer for answer in self.judged(row, days_ago) if answer.worse_by >= _WORSE]

    def poor(self, row: int, days_ago: int = 0) -> list[Answer]:
        """Those that are worse than usual, if one is far worse or several are worse at once."""
        worse = self.worse(row, days_ago)
        return worse if len(worse) >= _SEVERAL or any(answer.is_far for answer in worse) else []
