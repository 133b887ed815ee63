"""The case report, for a surgeon or the next club."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF, QSizeF

from pitchload_desktop.features.injuries.case import charts, wording
from pitchload_desktop.printing.page import (
    BODY,
    SMALL,
    TABLE_ROW,
    Flow,
    Page,
    height_of,
    paint_header,
)
from pitchload_desktop.printing.sheets import HEADING, Block, Sheets
from pitchload_desktop.ui.drawing import RIGHT, text
from pitchload_desktop.ui.theme import PAPER
from pitchload_engine.domain.cases import (
    CaseFile,
    CaseReport,
    Clearance,
    CriterionState,
    NoteVersion,
)
from pitchload_engine.domain.injuries import recurrence
from pitchload_engine.domain.text import count, day_text

_LEFT_SHARE, _GAP = 0.2, 10
_CHART_HEIGHT = 230
_FOOTER_SAVED = 42
"""Its own footer is lower than the frame that the room allows for."""
_LONGEST_PARAGRAPH = 1200


def _item(name: str, words: str, width: float, *, is_aside: bool = False) -> Block:
    size, colour = (10, PAPER.muted) if is_aside else (BODY, PAPER.text)
    left_width, right_width = (width - _GAP) * _LEFT_SHARE, (width - _GAP) * (1 - _LEFT_SHARE)
    beside = height_of(name, left_width, 10) if name else 0
    height = max(height_of(words, right_width, size), beside) + 3

    def paint(flow: Flow) -> None:
        left, right = flow.split(_LEFT_SHARE, _GAP)
        left.take(1)
        left.paragraph(name, 10, PAPER.muted)
        right.paragraph(words, size, colour)
        flow.take(height)

    return height, paint


def _items(name: str, words: str, width: float, *, is_aside: bool = False) -> Iterator[Block]:
    """A long text is cut into blocks that each fit a page, and a long word to fit the line."""
    for line in filter(str.strip, words.splitlines()):
        line = " ".join(part for word in line.split() for part in textwrap.wrap(word, 60))
        for paragraph in textwrap.wrap(line, _LONGEST_PARAGRAPH):
            yield _item(name, paragraph, width, is_aside=is_aside)
            name = ""


def _section(title: str, blocks: Sequence[Block]) -> list[Block]:
    """The heading stays on the page of its first block."""
    if not blocks:
        return []
    (height, paint_first), *rest = blocks

    def paint(flow: Flow) -> None:
        flow.heading(title)
        flow.rule()
        flow.take(4)
        paint_first(flow)

    return [(HEADING + 4 + height, paint), *rest]


def _facts(file: CaseFile) -> dict[str, str]:
    case, injury = file.case, file.case.injury
    coded = (injury.tissue, injury.onset and f"{injury.onset} onset", injury.mechanism)
    during = {"match": " in a match", "training": " in training"}.get(injury.session_type or "", "")
    facts = {
        "Diagnosis": wording.title(injury),
        "Injured on": f"{day_text(injury.injury_date)}{during}",
        "Coded as": ", ".join(filter(None, coded)).capitalize(),
        "Recurrence": (recurrence(injury, list(file.history)) or "").capitalize(),
    }
    lost = count(case.days_out, "day")
    if injury.return_date:
        facts["Back in training"] = f"{day_text(injury.return_date)}, after {lost} lost"
    elif case.is_open:
        facts["Now"] = f"Still out, with {lost} lost" + (
            f". Stage: {case.stage}" * bool(case.stage)
        )
    facts["Expected back"] = day_text(case.expected) if case.expected else ""
    if case.forecast and wording.forecast(case):
        told = " ".join(wording.forecast(case).removeprefix("Forecast: ").split())
        facts["Statistical forecast"] = f"{told}\n{case.forecast.basis}"
    facts["Stand-down"] = " ".join(wording.stand_down(case))
    for clearance in Clearance:
        if signed := getattr(injury, clearance):
            unmet = f"\nNot met: {'; '.join(signed.unmet)}" if signed.unmet else ""
            facts[clearance.label] = f"Signed by {wording.signed(signed)}{unmet}"
        elif clearance is not Clearance.OVERRIDE:
            facts[clearance.label] = "Not signed off"
    return facts


def _verdict(state: CriterionState) -> str:
    if state.judgement or state.reading:
        return "Met" if state.is_met else "Not met"
    return "Not assessed"


def _rehab(file: CaseFile, width: float) -> Iterator[Block]:
    stages = file.events.programme.stages if file.events.programme else ()
    for place, (stage, states) in enumerate(zip(stages, file.criteria, strict=True)):
        begun = file.began(place)
        lines = [
            f"Begun on {day_text(move.day)}, decided by {move.by}"
            + (f": {move.comment}" if move.comment else "")
            + (f". Not met before it: {'; '.join(move.unmet)}" if move.unmet else "")
            for move in file.events.moves
            if move.stage == stage.name
        ]
        lines = lines or [f"From {day_text(begun)}" if begun else "Not begun"]
        yield from _items(f"{place + 1}. {stage.name}", "\n".join(lines), width)
        is_ahead = place > (file.stage or 0)
        for state in states:
            found = "; ".join(filter(None, (wording.reading(state), wording.judged(state))))
            verdict = "Target" if is_ahead else _verdict(state)
            told = f"{verdict}: {state.criterion.label}"
            yield from _items(
                "", f"{told} ({found})" if found and not is_ahead else told, width, is_aside=True
            )
        yield 4, lambda flow: flow.take(4)


def _trend(file: CaseFile, width: float) -> Iterator[Block]:
    """Of the running. The tests have their table."""
    states = [s for listed in file.criteria for s in listed if not s.criterion.gauge.is_test]
    if chart := charts.trend(file, states, PAPER):
        yield _CHART_HEIGHT, lambda flow: flow.chart(chart, _CHART_HEIGHT)
        details = {
            s.criterion.gauge: s.trend.detail for s in states if s.trend and s.trend.readings
        }
        words = "\n".join(f"{gauge.capitalize()}. {detail}." for gauge, detail in details.items())
        yield height_of(words, width, SMALL) + 3, lambda f: f.paragraph(words, SMALL, PAPER.muted)


def _note(versions: tuple[NoteVersion, ...], width: float) -> Iterator[Block]:
    first, latest = versions[0].note, versions[-1].note
    yield from _items(f"{day_text(latest.day)}\n{first.by}", latest.text, width)
    for earlier, later in reversed(list(pairwise(versions))):
        when = f" on {day_text(later.written_at)}" if later.written_at else ""
        dated = (
            f", dated {day_text(earlier.note.day)}" if earlier.note.day != later.note.day else ""
        )
        told = f"Amended by {later.note.by}{when}. It read{dated}: {earlier.note.text}"
        yield from _items("", told, width, is_aside=True)
    yield 8, lambda flow: flow.take(8)


def _paint_table(
    title: str, headers: Sequence[str], widths: Sequence[float], rows: list[list[str]], flow: Flow
) -> None:
    flow.heading(title)
    flow.table(headers, widths, rows)


def _add_history(sheets: Sheets, file: CaseFile) -> None:
    history = [
        [
            day_text(injury.injury_date),
            wording.title(injury),
            injury.mechanism or "",
            "No return" if injury.days_lost is None else str(injury.days_lost),
        ]
        for injury in file.history
    ]
    headers = ("Date", "Injury", "Mechanism", "Days lost")
    paint = partial(_paint_table, "Other injuries on record", headers, [90, 0, 110, -70])
    sheets.add_rows(history, TABLE_ROW, HEADING + TABLE_ROW, paint)


def _sheets(file: CaseFile, room: QSizeF) -> Sheets:
    sheets, width = Sheets(room.height() + _FOOTER_SAVED), room.width()
    facts = [block for name, words in _facts(file).items() for block in _items(name, words, width)]
    sheets.add(*_section("The injury", facts))
    _add_history(sheets, file)
    sheets.add(
        *_section("Rehab: the stages, and the criteria for leaving each", [*_rehab(file, width)])
    )
    sheets.add(*_trend(file, width))
    if file.tests:
        headers, *rows = file.tests
        paint = partial(
            _paint_table, "Strength and jump tests", headers, [0, 76, 122, 122, 104, 112]
        )
        sheets.add_rows(rows, TABLE_ROW, HEADING + TABLE_ROW, paint)
    notes = [block for versions in reversed(file.events.notes) for block in _note(versions, width)]
    sheets.add(*_section("Notes", notes))
    attached = [
        block
        for attachment in file.events.attachments
        for block in _items(
            day_text(attachment.day), f"{attachment.name} ({wording.size(attachment)})", width
        )
    ]
    sheets.add(*_section("Scans and letters held by the club", attached))
    return sheets


def _paint_framed(report: CaseReport, page: Page, footer: str, flow: Flow) -> None:
    settings, notes = report.settings, ("Confidential: medical record", "")
    name = settings.name or "Pitchload"
    club = f"{name} (invented data)" if settings.invented == "yes" else name
    paint_header(flow, club, settings.crest, page.title, page.subtitle, report.day, notes)
    last = QRectF(flow.left, flow.bottom - 12, flow.width, 12)
    told = "Only a named clinician's sign-off clears a player. Readings and forecasts do not."
    text(flow.painter, last, told, SMALL, PAPER.muted)
    text(flow.painter, last, footer, SMALL, PAPER.muted, RIGHT)
    flow.take(6)
    page.paint(flow)


def _born(born: str | None) -> str | None:
    """It may be a year alone."""
    return born and f"born {born if born.isdecimal() else day_text(date.fromisoformat(born))}"


def pages(report: CaseReport, player_id: int | None, room: QSizeF) -> list[Page]:
    """Each case is numbered by itself, since each may go to someone else."""
    found = []
    for file in report.files:
        player = file.case.player
        about = ["Case file", player.position, _born(player.born)]
        own = _sheets(file, room).pages(player.name, " · ".join(filter(None, about)))
        for number, page in enumerate(own, 1):
            footer = f"Pitchload · page {number} of {len(own)}"
            found.append(
                Page(page.title, page.subtitle, partial(_paint_framed, report, page, footer))
            )
    return found
