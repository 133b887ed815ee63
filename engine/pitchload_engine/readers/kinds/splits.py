"""Which rows make a session: its own row where it has one, otherwise its drills added up."""

import math
from collections import Counter
from typing import NamedTuple

from pitchload_engine.domain.text import compact
from pitchload_engine.readers.cells.vocabulary import is_label, lookup

LARGEST = "the largest row"
MOST_DRILLS = 60


class Split(NamedTuple):
    """One row of one player's session. Unknown numbers are NaN."""

    row: int
    label: str
    distance_m: float
    minutes: float
    max_speed_mps: float
    start_min: float
    end_min: float

    @property
    def size(self) -> float:
        return self.distance_m if self.distance_m > 0 else self.minutes if self.minutes > 0 else 0.0

    def share_within(self, other: "Split") -> float:
        """How much of its time lies within the other's; 0 where the times are unknown."""
        length = self.end_min - self.start_min
        if not (length > 0 and other.end_min > other.start_min):
            return 0.0
        return (min(self.end_min, other.end_min) - max(self.start_min, other.start_min)) / length

    def is_part_of(self, other: "Split") -> bool:
        is_shorter = self.end_min - self.start_min < other.end_min - other.start_min
        return is_shorter and self.size < other.size and self.share_within(other) > 0.95


class Assembled(NamedTuple):
    counted: list[Split]
    """One whole-session row, or the drills to add up."""
    uncounted: list[Split]


def _sums_the_rest(split: Split, group: list[Split]) -> tuple[bool, bool]:
    """Whether the row could be the total of the others, and whether it clearly is."""
    rest = [other for other in group if other is not split]
    total = sum(other.size for other in rest)
    fastest = max((other.max_speed_mps for other in rest if other.max_speed_mps > 0), default=0)
    if split.size < 0.97 * total or split.max_speed_mps < fastest - 0.02:
        return False, False
    same_peak = math.isclose(split.max_speed_mps, fastest, abs_tol=0.002)
    return True, total > 0 and len(rest) > 1 and (split.size <= 1.02 * total or same_peak)


def unlisted_whole_labels(groups: list[list[Split]]) -> set[str]:
    """Labels, in any language, whose numbers show that they are the whole session."""
    seen, possible, telling, clear = (Counter[str]() for _ in range(4))
    for group in groups:
        if 1 < len(group) <= MOST_DRILLS and not any(
            is_label("whole", split.label) for split in group
        ):
            largest = max(group, key=lambda split: split.size)
            could_be, clearly = _sums_the_rest(largest, group)
            seen.update({split.label for split in group})
            possible[largest.label] += could_be
            telling[largest.label] += len(group) > 2
            clear[largest.label] += clearly
    return {
        label
        for label, times in seen.items()
        if possible[label] >= 0.9 * times and clear[label] >= max(0.6 * telling[label], 1)
    }


def labelled_by_size(group: list[Split]) -> list[Split]:
    """For rows that nothing names, so that a hidden total can still be recognised."""
    largest = max(group, key=lambda split: split.size)
    return [split._replace(label=LARGEST if split is largest else "drill") for split in group]


def _is_likely_whole(whole: Split, rest: list[Split]) -> bool:
    """A "game" drill after a warm-up is not the whole: it dwarfs the rest, or follows them."""
    if not rest or all(split.share_within(whole) > 0.9 for split in rest):
        return True
    if any(split.share_within(whole) < 0 for split in rest):
        return False
    most = 1.02 if len(rest) == 1 else 1.5
    total = sum(split.size for split in rest)
    return _sums_the_rest(whole, [whole, *rest])[0] and whole.size <= most * total


def _without_sum_of_halves(group: list[Split]) -> list[Split]:
    """Beside a warm-up, "Full match" is not the whole session, but it is still both halves."""
    halves = [split for split in group if lookup("halves", split.label) == "half"]
    total = sum(split.size for split in halves)
    return [
        split
        for split in group
        if len(halves) < 2 or split in halves or not 0.98 * total <= split.size <= 1.1 * total
    ]


def assemble(group: list[Split], title: str, whole_labels: set[str]) -> list[Assembled]:
    """The sessions in the rows that share a player, a day and a title."""
    wholes = [split for split in group if is_label("whole", split.label)]
    if not wholes:
        wholes = [split for split in group if not split.label or split.label in whole_labels]
    if not wholes:
        likely = [
            split
            for split in group
            if is_label("whole_if_largest", split.label) or compact(split.label) == compact(title)
        ]
        rest = [split for split in group if split not in likely]
        wholes = [whole for whole in likely if _is_likely_whole(whole, rest)]
    counted = _without_overlaps(wholes or _without_sum_of_halves(group))
    uncounted = [split for split in group if split not in counted]
    if not wholes:
        return [Assembled(counted, uncounted)]
    sessions = [Assembled([whole], []) for whole in counted]
    for split in uncounted:
        holder = max(sessions, key=lambda s: (split.share_within(s.counted[0]), s.counted[0].size))
        holder.uncounted.append(split)
    return sessions


def _without_overlaps(splits: list[Split]) -> list[Split]:
    """No one is in two places at once: of two rows for the same time, the longer counts."""
    kept: list[Split] = []
    for split in sorted(splits, key=lambda s: (-(s.size > 0), -_length(s), -s.size)):
        if all(split.share_within(other) <= 0.5 for other in kept):
            kept.append(split)
    return sorted(kept, key=lambda split: split.row)


def _length(split: Split) -> float:
    return split.end_min - split.start_min if split.end_min > split.start_min else 0.0
