"""The load report and the week, each laid out as a board."""

import math
from collections.abc import Iterable
from operator import attrgetter

from pitchload_desktop.features.load import wording
from pitchload_desktop.features.load.board import Board, Cell, Column, Line, Tone
from pitchload_desktop.ui.wording import UNKNOWN, number
from pitchload_engine.domain.load_report import (
    ESTIMATED,
    Course,
    Figure,
    LoadReport,
    LoadRow,
    PlayerWeek,
    Scale,
    TargetDay,
    TargetWeek,
    scale_of,
)
from pitchload_engine.domain.metrics import Metric, is_own
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.targets import TARGETED, DayKind
from pitchload_engine.domain.text import count

OF_MATCH, OF_TARGET, MORE = "Of own match", "Of target", "More measures"
_MAIN = (*TARGETED, "max_speed_mps", "rpe")
_NARROW = 0.72
_NOTHING = Cell(UNKNOWN, tone=Tone.FAINT)


def _highest(values: Iterable[float]) -> float:
    return max((value for value in values if value > 0), default=math.nan)


def _drawn_target(figure: Figure) -> float:
    """A target is drawn only where it covers the same days as the total."""
    return figure.target if math.isclose(figure.done, figure.value) else math.nan


def _against_target(done: float, target: float) -> str:
    return f"{number(done)} of a target of {number(target)}"


def _total_cell(row: LoadRow, measure: Metric, scale: Scale, highest: float) -> Cell:
    figure = row.figures[measure.key]
    if math.isnan(figure.value):
        return _NOTHING
    words = figure.mark + number(figure.value * scale.factor, scale.decimals)
    told = [f"{row.name}, {measure.label}: {words} {scale.unit}"]
    if not math.isnan(figure.of_match):
        whose = "their position's" if figure.match_is_borrowed else "their own"
        told.append(f"{figure.of_match:.0%} of {whose} full match")
    if not math.isnan(figure.of_target):
        told.append(f"In training, {_against_target(figure.done, figure.target)}")
    told += ["It includes an estimate"] * figure.is_estimated
    if figure.is_partial and row.days_missing:
        told.append(f"{count(row.days_missing, 'day')} with no data")
    if row.player_id is None:
        return Cell(words, figure.value, tip="\n".join(told))
    bar, target = figure.value / highest, _drawn_target(figure) / highest
    return Cell(words, figure.value, bar, target, tip="\n".join(told))


def _match_cell(figure: Figure, *, as_multiple: bool) -> Cell:
    share = figure.of_match
    if math.isnan(share):
        return _NOTHING
    words = f"{share:.1f}×" if as_multiple else f"{share:.0%}"
    return Cell(figure.match_mark + words, share)


def report_board(report: LoadReport) -> Board:
    """The main totals, the shares of the key ones, then the club's own measures and the rest."""
    rows, squad = report.rows, report.squad
    columns: list[Column] = []
    everyone = [squad, *(group.average for group in report.groups), *rows]
    cells: dict[int, list[Cell]] = {id(row): [] for row in everyone}

    def add(column: Column, made: Iterable[Cell]) -> None:
        columns.append(column)
        for row, cell in zip(everyone, made, strict=True):
            cells[id(row)].append(cell)

    def add_totals(measures: Iterable[Metric], band: str) -> None:
        for measure in measures:
            scale, figures = report.scale(measure), [row.figures[measure.key] for row in rows]
            highest = _highest(size for f in figures for size in (f.value, _drawn_target(f)))
            add(
                Column(wording.short(measure), scale.unit, band, tip=measure.label),
                (_total_cell(row, measure, scale, highest) for row in everyone),
            )

    if any(row.sessions > 1 for row in rows):
        taken = [number(row.sessions, int(row.player_id is None)) for row in everyone]
        add(
            Column("Sess.", band=report.dates, weight=0.6, tip="Sessions"),
            (Cell(words, row.sessions) for words, row in zip(taken, everyone, strict=True)),
        )
    add_totals([measure for measure in report.measures if measure.key in _MAIN], report.dates)
    for measure in (key := wording.key_measures(report.measures)):
        if not math.isnan(squad.figures[measure.key].of_match):
            many_days = not report.covered.is_one_day
            add(
                Column(wording.shortest(measure), "", OF_MATCH, _NARROW, measure.label),
                (_match_cell(row.figures[measure.key], as_multiple=many_days) for row in everyone),
            )
    for measure in key:
        if not math.isnan(squad.figures[measure.key].of_target):
            figures = [row.figures[measure.key] for row in everyone]
            add(
                Column(wording.shortest(measure), "", OF_TARGET, _NARROW, measure.label),
                (
                    wording.target_cell(f.of_target, _against_target(f.done, f.target))
                    for f in figures
                ),
            )
    others = [measure for measure in report.measures if measure.key not in _MAIN]
    add_totals(sorted(others, key=lambda measure: not is_own(measure.key)), MORE)

    def line(row: LoadRow, name: str) -> Line:
        return Line(name, tuple(cells[id(row)]), row.player_id)

    lines = [line(squad, squad.name)] if rows else []
    for group in report.groups:
        if len(report.groups) > 1:
            heading = line(group.average, group.name)
            is_alone = len(group.rows) == 1
            lines.append(replace(heading, cells=(Cell(),) * len(columns)) if is_alone else heading)
        lines += [line(row, row.name) for row in group.rows]
    return Board(tuple(columns), tuple(lines))


def _day_cell(course: Course, offset: int, day: TargetDay, highest: float) -> Cell:
    actual, target = course.actual[offset], course.targets[offset]
    if not math.isnan(actual):
        words = ESTIMATED * course.is_estimated[offset] + number(actual)
        told = "" if math.isnan(target) else _against_target(actual, target)
        return Cell(words, actual, actual / highest, target / highest, tip=told)
    if math.isnan(target):
        return Cell()
    if day.is_ahead:
        return Cell(f"({number(target)})", target, tone=Tone.FAINT, tip="The target")
    return Cell("?", tone=Tone.FAINT, tip=f"No data. The target was {number(target)}")


def _needed_cell(course: Course, left: float, highest: float) -> Cell:
    if math.isnan(left):
        return _NOTHING
    told = f"{_against_target(course.done, course.target)} for the week"
    if course.days_missing:
        told += f", leaving out {count(course.days_missing, 'day')} with no data"
    if round(left):
        return Cell(number(left), left, left / highest, tip=told)
    return Cell("Met" if course.done >= course.due else "0", 0, tone=Tone.FAINT, tip=told)


def day_columns(week: TargetWeek, band: str) -> list[Column]:
    return [
        Column(
            f"{day.day:%a} {day.day.day}",
            wording.day_heading(day),
            band,
            0.8 if day.kind is DayKind.REST else 1,
        )
        for day in week.days
    ]


def _squad_lines(week: TargetWeek, key: str, width: int) -> list[Line]:
    def line(name: str, values: list[float]) -> Line:
        cells = [Cell() if math.isnan(value) else Cell(number(value), value) for value in values]
        return Line(name, (*cells, *[Cell()] * (width - len(cells))))

    return [
        line("Squad, planned", [day.planned[key] for day in week.days]),
        line("Squad, actual", [day.actual[key] for day in week.days]),
    ]


def week_board(week: TargetWeek, *, with_squad: bool = True) -> Board:
    """The first measure day by day, then what is left of it and of the other key ones."""
    lead, players = week.measures[0], week.players
    needs = list(dict.fromkeys([lead, *wording.key_measures(week.measures)]))[:3]
    unit = scale_of(lead).unit
    to_come = (day for days in week.team_days.values() for day in days if day.is_ahead)
    is_over = not any(day.kind is DayKind.TRAINING for day in to_come)
    band, left = ("Fell short by", "shortfall") if is_over else ("Still needs", "needed")
    left_of = attrgetter(left)
    columns = [
        *day_columns(week, lead.label + f" ({unit})" * bool(unit)),
        Column("So far", "of target", "In training", 0.9),
        Column("Week's", "target", "In training"),
        *(Column(wording.short(m), scale_of(m).unit, band, 0.95, m.label) for m in needs),
    ]
    courses = [player.courses[lead.key] for player in players]
    highest = _highest(size for course in courses for size in (*course.actual, *course.targets))
    most = {m.key: _highest(left_of(player.courses[m.key]) for player in players) for m in needs}

    def line(player: PlayerWeek) -> Line:
        course, days = player.courses[lead.key], week.team_days[player.team]
        cells = (
            *(_day_cell(course, offset, day, highest) for offset, day in enumerate(days)),
            wording.target_cell(course.of_due, _against_target(course.done, course.due)),
            _NOTHING if math.isnan(course.target) else Cell(number(course.target), course.target),
            *(_needed_cell(own := player.courses[key], left_of(own), most[key]) for key in most),
        )
        return Line(player.name, cells, player.player_id)

    lines = _squad_lines(week, lead.key, len(columns)) if with_squad else []
    for team, days in week.team_days.items():
        if len(week.team_days) > 1:
            codes = [Cell(wording.day_heading(day)) for day in days]
            lines.append(Line(team, (*codes, *[Cell()] * (len(columns) - len(codes)))))
        lines += [line(player) for player in players if player.team == team]
    return Board(tuple(columns), tuple(lines))


def plan_board(week: TargetWeek) -> Board:
    """Measures by days: the squad's mean, planned and actual."""

    def cell(day: TargetDay, key: str) -> Cell:
        planned, actual = day.planned[key], day.actual[key]
        if math.isnan(actual):
            return Cell() if math.isnan(planned) else Cell(f"({number(planned)})", tone=Tone.FAINT)
        return Cell(number(actual) + f" of {number(planned)}" * (not math.isnan(planned)))

    lines = []
    for place, measure in enumerate(sorted(week.measures, key=lambda m: m.key != "minutes")):
        unit = scale_of(measure).unit.removesuffix("min")
        name = wording.short(measure) + f" ({unit})" * bool(unit)
        lines.append(Line(name, tuple(cell(day, measure.key) for day in week.days), place))
    return Board(tuple(day_columns(week, "The squad's average: actual, of planned")), tuple(lines))
