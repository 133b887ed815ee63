"""The players-by-days heatmap. It only paints: a widget or a page decides where."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from pitchload_desktop.ui import wording
from pitchload_desktop.ui.drawing import CENTRE, LEFT, RIGHT, Key, fill_of, ink_on, mark, text
from pitchload_desktop.ui.theme import Theme
from pitchload_engine.domain.briefing import Briefing, DayState, History, PlayerBriefing
from pitchload_engine.domain.entries import STATUSES

MODES = {"risk": "Risk", "load": "Load", "acwr": "ACWR"}
HEADER_HEIGHT = 40
_ACWR_EDGES = (0.8, 1.0, 1.2, 1.5)
_A_LITTLE_ABOVE = 1.3


class Column(Struct, frozen=True):
    title: str
    width: float
    cell: Callable[[PlayerBriefing], str]
    is_figure: bool = True


def _risk_cell(listed: PlayerBriefing) -> str:
    if not (listed.absence or listed.availability.can_take_part):
        return STATUSES[listed.availability.status]
    if listed.estimate is None or listed.absence:
        return "No data" if not listed.absence else "Out" if listed.status == "out" else "Injured"
    marks = wording.TIER_MARKS[listed.estimate.tier].partition(" ")[0]
    return f"{marks} {wording.percent(listed.estimate.probability)}".strip()


def name_column(width: float) -> Column:
    return Column("Player", width, lambda listed: listed.player.name, is_figure=False)


def risk_column(width: float, awaited: str = "") -> Column:
    """`awaited` stands in for an estimate that has not come."""
    return Column(
        "Risk", width, lambda listed: awaited if listed.awaits_estimate else _risk_cell(listed)
    )


def by_risk(players: Sequence[PlayerBriefing]) -> list[PlayerBriefing]:
    return sorted(
        players,
        key=lambda listed: (
            -listed.estimate.times_usual if listed.estimate and not listed.absence else 0
        ),
    )


class Heatmap(Struct, frozen=True, dict=True):
    briefing: Briefing
    mode: str
    days: int
    columns: Sequence[Column]
    theme: Theme
    size: int
    """Of its text, in pixels."""
    in_bold: frozenset[int] = frozenset()
    """The players on the morning board."""

    @property
    def title(self) -> str:
        if self.mode == "risk":
            return "Risk each morning, against the usual"
        measure = wording.with_unit(self.briefing.metric)
        return (
            f"{measure} each day"
            if self.mode == "load"
            else f"{wording.acwr_name(self.briefing)} of {self.briefing.metric.label.lower()}"
        )

    @cached_property
    def _scale(self) -> tuple[Sequence[float], Sequence[str]]:
        """The edges between bins, and a colour for each bin."""
        if self.mode == "risk":
            return (
                _A_LITTLE_ABOVE,
                self.briefing.tiers["raised"],
                self.briefing.tiers["high"],
            ), self.theme.risk
        if self.mode == "acwr":
            return _ACWR_EDGES, self.theme.ratio
        loads = np.array([listed.history.load[-self.days :] for listed in self.briefing.players])
        rough = float(np.quantile(loads[loads > 0], 0.97)) / 5 if (loads > 0).any() else 1.0
        unit = 10 ** math.floor(math.log10(rough))
        step = max(
            min((1, 1.5, 2, 2.5, 3, 4, 5, 7.5, 10), key=lambda nice: abs(nice * unit - rough))
            * unit,
            1,
        )
        return [step * n for n in range(1, 5)], self.theme.load

    @property
    def keys(self) -> list[Key]:
        (edges, colours), theme = self._scale, self.theme
        names = [f"{edge:,g}" for edge in edges]
        labels = [f"Under {names[0]}", *(f"{a}–{b}" for a, b in pairwise(names)), f"{names[-1]}+"]
        if self.mode == "risk":
            labels = [
                f"{labels[0]}×",
                f"{labels[1]}×",
                f"▲ Raised, {labels[2]}×",
                f"▲▲ High, {names[-1]}×+",
            ]
        keys = [Key(label, colour) for label, colour in zip(labels, colours, strict=True)]
        if self.mode != "risk":
            keys.append(Key("Rest" if self.mode == "load" else "Not enough data", theme.card))
        keys += [
            Key("Match", mark="match"),
            Key("Injury", mark="injury"),
            Key("Out", theme.out, "out", theme.muted),
            Key("Load unknown", theme.card, "unknown", theme.muted),
        ]
        if self.mode != "risk" and any(
            listed.history.redefined[-self.days :].any() for listed in self.briefing.players
        ):
            keys.append(Key("New vendor or threshold", mark="upright"))
        if any(listed.history.estimated[-self.days :].any() for listed in self.briefing.players):
            keys.append(Key("Load estimated", mark="estimated"))
        return keys

    def _left(self) -> float:
        return sum(column.width for column in self.columns) + 8

    def index_at(self, x: float, width: float) -> int | None:
        """The briefing's day under a point."""
        position = math.floor((x - self._left()) / (width - self._left()) * self.days)
        return self.briefing.days - self.days + position if 0 <= position < self.days else None

    def _cells(self, box: QRectF) -> list[tuple[int, QRectF]]:
        step, first = (box.width() - self._left()) / self.days, self.briefing.days - self.days
        return [
            (first + n, QRectF(box.left() + self._left() + n * step, box.top(), step, box.height()))
            for n in range(self.days)
        ]

    def _paint_columns(
        self, painter: QPainter, box: QRectF, cells: list[str], colour: str, bold: bool
    ) -> None:
        x = box.left()
        for column, cell in zip(self.columns, cells, strict=True):
            text(
                painter,
                QRectF(x, box.top(), column.width, box.height()),
                cell,
                self.size,
                colour,
                RIGHT if column.is_figure else LEFT,
                bold=bold,
            )
            x += column.width

    def paint_header(self, painter: QPainter, box: QRectF) -> None:
        theme, lower = self.theme, QRectF(box.left(), box.bottom() - 16, box.width(), 15)
        self._paint_columns(
            painter, lower, [column.title for column in self.columns], theme.muted, False
        )
        free_from = 0.0
        for index, cell in self._cells(lower):
            day = self.briefing.date_at(index)
            if day.weekday() == 0 and free_from <= cell.left() <= box.right() - 36:
                text(
                    painter,
                    QRectF(cell.left() + 1, box.top(), 60, 14),
                    f"{day.day} {day:%b}",
                    self.size - 1,
                    theme.muted,
                )
                free_from = cell.left() + 46
            if self.briefing.match_days[index]:
                mark(
                    painter,
                    QRectF(cell.left(), cell.top() - 8, cell.width(), 8),
                    "match",
                    theme.text,
                )
            if cell.width() >= 9:
                is_today = index == self.briefing.days - 1
                text(
                    painter,
                    cell.adjusted(-3, 0, 3, 0),
                    "MTWTFSS"[day.weekday()],
                    self.size - 2,
                    theme.accent if is_today else theme.muted,
                    CENTRE,
                    bold=is_today,
                )

    def _in_view(self, players: Sequence[PlayerBriefing]) -> History:
        """Each of its arrays is those players by the days in view."""
        each = zip(*(astuple(listed.history) for listed in players), strict=True)
        return History(*(np.array(series)[:, -self.days :] for series in each))

    def _fills(self, history: History) -> tuple[np.ndarray, np.ndarray]:
        """For each cell: its colour, and whether that says that the player was out."""
        (edges, colours), theme = self._scale, self.theme
        values = {
            "risk": np.round(history.probability / history.usual, 1),
            "load": history.load,
            "acwr": history.acwr,
        }[self.mode]
        has_value = (values > 0) | ((values == 0) & (self.mode == "acwr"))
        is_out = history.out & ~(has_value & (self.mode == "load"))
        binned = np.array(colours)[np.searchsorted(edges, values, side="right")]
        return np.where(is_out, theme.out, np.where(has_value, binned, theme.card)), is_out

    def _marks(self, history: History, is_out: np.ndarray) -> np.ndarray:
        """For each cell. Today's load is not yet missing."""
        is_unknown = np.isnan(history.load) & (history.state != DayState.NOT_IN_SQUAD)
        is_unknown[:, -1] = False
        cases = {
            "injury": history.injured,
            "match": history.match,
            "estimated": history.estimated,
            "out": is_out,
            "unknown": is_unknown,
        }
        return np.select(list(cases.values()), list(cases), "")

    def paint_rows(self, painter: QPainter, box: QRectF, players: Sequence[PlayerBriefing]) -> None:
        """`box` is the first row's. Cells that look alike are painted together."""
        if not players:
            return
        theme, history = self.theme, self._in_view(players)
        for row, listed in enumerate(players):
            self._paint_columns(
                painter,
                box.translated(0, row * box.height()),
                [column.cell(listed) for column in self.columns],
                theme.muted if listed.absence else theme.text,
                listed.player.id in self.in_bold,
            )
        step = (box.width() - self._left()) / self.days
        gap = 0.5 if step > 6 else 0
        cell = QRectF(box.left() + self._left(), box.top(), step, box.height())
        cell.adjust(gap, 0.5, -gap, -0.5)

        def offsets(chosen: np.ndarray) -> list[list[float]]:
            return list((np.argwhere(chosen)[:, ::-1] * (step, box.height())).tolist())

        fills, is_out = self._fills(history)
        marks, pale = self._marks(history, is_out), (theme.card, self._scale[1][0])
        painter.setPen(Qt.PenStyle.NoPen)
        for fill in np.unique(fills[fills != theme.card]).tolist():
            painter.setBrush(fill_of(fill))
            painter.drawRects([cell.translated(*offset) for offset in offsets(fills == fill)])
        marked = marks != ""
        for kind, fill in sorted(
            {*zip(marks[marked].tolist(), fills[marked].tolist(), strict=True)}
        ):
            is_faint = kind == "out" or (kind == "unknown" and fill in pale)
            ink = theme.muted if is_faint else ink_on(fill)
            mark(painter, cell, kind, ink, offsets((marks == kind) & (fills == fill)))
        if self.mode != "risk" and history.redefined.any():
            edge = cell.translated(-cell.width() / 2, 0)
            mark(painter, edge, "upright", theme.text, offsets(history.redefined))
