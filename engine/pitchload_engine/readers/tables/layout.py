"""Which of a table's columns holds which field."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable

from msgspec import Struct, field

from pitchload_engine.domain.questions import OWN_MEASURE
from pitchload_engine.domain.text import fold
from pitchload_engine.domain.units import KMH_PER_MPS, METRES, METRES_PER_SECOND
from pitchload_engine.readers.tables.headers import Band, Header, parse_header, parse_headers
from pitchload_engine.readers.tables.profiles import Profile, find_named, recognise

# Field -> (lowest threshold, the usual one, highest threshold) that earns its name.
_SPEED_ZONES_KMH = {"hsr_m": (17.0, 19.8, 21.6), "sprint_m": (22.4, 25.2, 30.0)}
_EFFORT_ZONES_MPS2 = (2.0, 3.0, 3.5)


class Layout(Struct):
    headers: list[Header]
    labels: list[str]
    """What an answer calls each column: its header, made unique."""
    profile: Profile | None
    fingerprint: str
    """The same from week to week for as long as the export's columns stay the same."""
    columns: dict[str, list[int]] = field(default_factory=dict)
    """Field -> its columns; several are added up."""
    rivals: dict[str, list[int]] = field(default_factory=dict)
    """Field -> the other columns whose headers claim it too. Their values must decide."""
    chosen: dict[int, str] = field(default_factory=dict)
    """Column -> what the user said that it holds."""
    absent: set[str] = field(default_factory=set)
    """Fields that this vendor is known not to have."""
    definitions: dict[str, str] = field(default_factory=dict)

    def find(self, name: str) -> list[int]:
        return find_named(self.headers, name)

    @property
    def own_columns(self) -> list[int]:
        return [index for index, name in self.chosen.items() if name == OWN_MEASURE]

    def is_chosen(self, name: str) -> bool:
        """Whether the user gave this field its column."""
        return name in self.chosen.values()

    def is_taken(self, index: int) -> bool:
        return index in self.chosen or any(index in found for found in self.columns.values())

    def unread(self) -> list[int]:
        """The columns still free to hold a field. One that repeats a header in use is not."""
        taken = {index for columns in self.columns.values() for index in columns}
        in_use = {self.headers[index].text for index in taken} - {""}
        return [
            index
            for index, header in enumerate(self.headers)
            if index not in taken and index not in self.chosen and header.text not in in_use
        ]


def _fingerprint(texts: list[str]) -> str:
    headers = (parse_header(text) for text in texts)
    described = sorted(f"{header.key}|{header.unit}" for header in headers if header.text)
    return hashlib.sha256("\n".join(described).encode()).hexdigest()[:16]


def _labels(headers: list[Header]) -> list[str]:
    labels, seen = [], Counter[str]()
    for number, header in enumerate(headers, 1):
        seen[fold(header.text)] += 1
        times = seen[fold(header.text)]
        if header.text:
            labels.append(header.text if times == 1 else f"{header.text} #{times}")
        else:
            labels.append(f"Column {number}")
    return labels


def lay_out(
    texts: list[str],
    chosen: dict[str, str] | None = None,
    is_filled: Callable[[int], bool] = lambda column: True,
) -> Layout:
    """By headers alone: the user's choices, then the vendor's profile, then the vocabulary."""
    headers = parse_headers(texts)
    layout = Layout(headers, _labels(headers), recognise(headers), _fingerprint(texts))
    said = {fold(label): target for label, target in (chosen or {}).items()}
    for index, label in enumerate(layout.labels):
        if (target := said.get(fold(label))) is not None:
            layout.chosen[index] = target
            if target and target != OWN_MEASURE:
                layout.columns.setdefault(target, []).append(index)
    taken = set(layout.chosen)

    def is_free(index: int) -> bool:
        return index not in taken and is_filled(index)

    _apply_profile(layout, is_free)
    settled = layout.absent | layout.columns.keys()
    taken = set(range(len(headers))).difference(layout.unread())
    claims = sorted(
        (not is_filled(index), rank, index, name)
        for index, header in enumerate(headers)
        for name, rank in header.claims
    )
    for _, _, index, name in claims:
        if name not in layout.columns and name not in settled and index not in taken:
            layout.columns[name] = [index]
            taken.add(index)
    for is_empty, _, index, name in claims:
        if name in layout.columns and name not in settled and index not in taken and not is_empty:
            rivals = layout.rivals.setdefault(name, [])
            rivals += [index] * (index not in rivals)
    _apply_bands(layout, is_free)
    for name in _SPEED_ZONES_KMH:
        bands = [band for index in layout.columns.get(name, []) if (band := headers[index].band)]
        if bands:
            layout.definitions[name] = f"above {min(map(_kmh, bands)):.1f} km/h"
    return layout


def _apply_profile(layout: Layout, is_free: Callable[[int], bool]) -> None:
    if layout.profile is None:
        return
    for name, alternatives in layout.profile.columns.items():
        for alternative in alternatives:
            parts = [alternative] if isinstance(alternative, str) else alternative
            named = ([i for i in layout.find(part) if i not in layout.chosen] for part in parts)
            found = [sorted(columns, key=lambda i: not is_free(i)) for columns in named]
            if name not in layout.columns and all(found) and any(is_free(f[0]) for f in found):
                layout.columns[name] = [f[0] for f in found]
                if len(found) == 1 and (repeats := list(filter(is_free, found[0][1:]))):
                    layout.rivals[name] = repeats
    layout.absent = {name for name, listed in layout.profile.columns.items() if not listed}


def _kmh(band: Band) -> float:
    return band.low * METRES_PER_SECOND.get(band.unit, math.nan) * KMH_PER_MPS


def _apply_bands(layout: Layout, is_free: Callable[[int], bool]) -> None:
    """Add up zones whose limits stand in their headers, as Polar's do."""
    zones: dict[str, list[tuple[float, float, int]]] = {}
    for index, header in enumerate(layout.headers):
        band = header.band
        if (
            band is None
            or header.ideas & {"duration", "time", "percent", "perminute"}
            or not is_free(index)
        ):
            continue
        is_distance = header.unit in METRES or "distance" in header.ideas
        if band.unit != "m/s2":
            if is_distance:
                top = _kmh(Band(band.high, band.high, band.unit))
                zones.setdefault("speed", []).append((_kmh(band), top, index))
            continue
        slowing = band.high < 0 or "deceleration" in header.ideas
        low, high = sorted((abs(band.low), abs(band.high)))
        name = ("deceleration" if slowing else "acceleration") + ("_m" if is_distance else "s")
        if band.low > -math.inf or band.high < 0:
            zones.setdefault(name, []).append((low, high, index))
    wanted = {name: (zones.get("speed", []), limits) for name, limits in _SPEED_ZONES_KMH.items()}
    wanted |= {
        name: (found, _EFFORT_ZONES_MPS2) for name, found in zones.items() if name != "speed"
    }
    for name, (found, (lowest, usual, highest)) in wanted.items():
        starts = [zone for zone in found if lowest <= zone[0] <= highest]
        if name in layout.columns or not starts:
            continue
        chain = [min(starts, key=lambda zone: (abs(zone[0] - usual), -zone[1]))]
        while above := [z for z in found if abs(z[0] - chain[-1][1]) < 0.25 and z not in chain]:
            chain.append(max(above, key=lambda zone: zone[1]))
        layout.columns[name] = [index for _, _, index in chain]
        if name not in _SPEED_ZONES_KMH:
            layout.definitions[name] = f"above {chain[0][0]:g} m/s²"
