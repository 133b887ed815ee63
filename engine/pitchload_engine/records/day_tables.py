"""Tables in which each day's rows follow from that day's records, so others need no rebuilding."""

import hashlib
import json
from itertools import chain

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.session_table import COLUMNS, Holds, conformed, frame_of

Digests = dict[int, str]
"""By day, as an ordinal: a digest of all that the day's rows follow from."""
_UNSAVED_SHARE = 0.02
"""Rebuilding fewer rows than this at each start takes less time than storing them all again."""


def digest(*parts: object) -> str:
    """Of values whose `repr` says all about them."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _tuples(numbers: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The numbers, cut into consecutive tuples of these sizes."""
    tuples, starts = np.empty(len(sizes), object), np.cumsum(sizes) - sizes
    for size in np.unique(sizes).tolist():
        places = numbers[starts[sizes == size] + np.arange(size)[:, None]].tolist()
        tuples[sizes == size] = np.fromiter(zip(*places, strict=True), object)
    return tuples


class DayTable(Struct, frozen=True, eq=False):
    frame: pd.DataFrame
    """By player and day."""
    digests: Digests
    unsaved: int = 0
    """Rows built or dropped since it was stored."""
    basis: frozenset[str] = frozenset()
    """What the digests follow from, where working them out is itself the slow part."""

    @property
    def is_worth_storing(self) -> bool:
        return self.unsaved > _UNSAVED_SHARE * len(self.frame)

    def stale_days(self, current: Digests) -> list[int]:
        return sorted({day for day, _ in current.items() ^ self.digests.items()})

    def with_days(self, days: list[int], rebuilt: pd.DataFrame, current: Digests) -> "DayTable":
        old, new, replaced = self.frame, conformed(rebuilt), set(days)
        both = {name: (old[name].to_numpy(), new[name].to_numpy()) for name in old.columns}
        players, ordinals = (np.concatenate(both[name]) for name in ("player_id", "day"))
        is_dropped = np.isin(ordinals, days) & (np.arange(len(ordinals)) < len(old))
        order = np.lexsort((ordinals, players))
        order = order[~is_dropped[order]]
        return DayTable(
            frame_of({name: np.concatenate(parts)[order] for name, parts in both.items()}),
            {day: held for day, held in self.digests.items() if day not in replaced}
            | {day: current[day] for day in days if day in current},
            self.unsaved + max(len(new), int(is_dropped.sum())),
        )

    def to_arrays(self) -> dict[str, np.ndarray]:
        """Numbers only, so that reading them back can run no code."""
        arrays, texts = {}, {}
        for name in self.frame.columns:
            cells = self.frame[name].to_numpy()
            if COLUMNS[name].holds == Holds.TEXT:
                codes, distinct = pd.factorize(cells)
                arrays[name], texts[name] = codes.astype(np.int32), list(distinct)
            elif COLUMNS[name].holds == Holds.RECORDS:
                arrays[name] = np.fromiter(chain.from_iterable(cells), np.int64)
                arrays[f"{name} each"] = np.fromiter(map(len, cells), np.int32)
            elif COLUMNS[name].holds != Holds.NUMBER or not np.isnan(cells).all():
                arrays[name] = cells
        header = [list(self.frame.columns), texts, list(self.digests.items()), sorted(self.basis)]
        return arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "DayTable":
        names, texts, digests, basis = json.loads(arrays["header"].tobytes())
        columns = {}
        for name in names:
            if name in texts:
                columns[name] = np.array([*texts[name], None], dtype=object)[arrays[name]]
            elif COLUMNS[name].holds == Holds.RECORDS:
                columns[name] = _tuples(arrays[name], arrays[f"{name} each"])
            elif name in arrays:
                columns[name] = arrays[name]
            else:
                columns[name] = np.full(len(arrays["day"]), np.nan)
        return cls(frame_of(columns), dict(digests), basis=frozenset(basis))
