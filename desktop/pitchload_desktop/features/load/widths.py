"""The widths of a board's columns, measured from their text so that no figure is cut."""

from collections.abc import Sequence
from itertools import groupby

from pitchload_desktop.features.load.board import Board, is_bold, text_width

_PADDING = 7
_LONGEST_TITLE, _LONGEST_BELOW = 12, 7
"""In heights of the heading's text. Only a club's own measure, or an opponent, is longer."""


def _width(words: str, size: int, *, bold: bool) -> float:
    return text_width(words, size, bold) + _PADDING


def name_width(board: Board, size: int) -> float:
    widths = (_width(line.name, size, bold=line.player_id is None) for line in board.lines)
    return max(widths, default=0)


def bands(board: Board) -> list[list[int]]:
    """The places of the columns under each shared heading."""
    places = range(len(board.columns))
    return [list(run) for _, run in groupby(places, lambda place: board.columns[place].band)]


def needed(board: Board, size: int, heading_size: int) -> list[float]:
    """By column: the least width that holds its headings and its figures."""
    widths = []
    for place, column in enumerate(board.columns):
        # Measuring every cell would be slow, so the longest of each weight stands for them.
        longest = {False: "", True: ""}
        for line in board.lines:
            cell = line.cells[place]
            bold = is_bold(line, cell)
            longest[bold] = max(longest[bold], cell.text, key=lambda words: len(words.encode()))
        title = _width(column.title, heading_size, bold=True)
        below = _width(column.below, heading_size, bold=False)
        widths.append(
            max(
                min(title, _LONGEST_TITLE * heading_size),
                min(below, _LONGEST_BELOW * heading_size),
                *(_width(words, size, bold=bold) for bold, words in longest.items()),
            )
        )
    for places in bands(board):
        heading = _width(board.columns[places[0]].band, heading_size, bold=True)
        lacking = max(heading - sum(widths[place] for place in places), 0)
        for place in places:
            widths[place] += lacking / len(places)
    return widths


def shared(board: Board, needs: Sequence[float], room: float, widest: float) -> list[float]:
    """`room` by the columns' weights, at up to `widest` a unit. None gets less than it needs."""
    weights = [column.weight for column in board.columns]
    unit, left = 0.0, sum(weights)
    for need, weight in sorted(zip(needs, weights, strict=True), key=lambda c: -c[0] / c[1]):
        if need <= weight * room / left:
            unit = min(room / left, widest)
            break
        room, left = room - need, left - weight
    return [max(need, unit * weight) for need, weight in zip(needs, weights, strict=True)]


def dealt(board: Board, needs: Sequence[float], room: float) -> list[Board]:
    """As few tables of that width as hold the columns in order. A band that fits one is whole."""
    tables: list[list[int]] = []
    for band in bands(board):
        is_too_wide = sum(needs[place] for place in band) > room
        for places in [[place] for place in band] if is_too_wide else [band]:
            if tables and sum(needs[place] for place in tables[-1] + places) <= room:
                tables[-1] += places
            else:
                tables.append(places)
    return [board.with_columns(places) for places in tables]
