"""The board's questions about the records, each with its answers a click away."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.parts import Part, button, column, confirm, frame, label, row
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.entries import GapAnswer
from pitchload_engine.domain.loose_ends import Lapsed, Misdated, SilentDay, back_question
from pitchload_engine.domain.players import Player
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count, day_text, some

_MOST_OF_A_KIND = 2
"""The rest come up as these are answered, so that the list stays short."""


def _asked(text: str, answers: dict[str, Callable[[], object]]) -> Part:
    buttons = (button(title, action) for title, action in answers.items())
    return frame("entry", column(label(text, wrap=True), row(*buttons, None), spacing=4))


def _set_last_day(player: Player, left: date | None, club: Club) -> None:
    joined = date.fromisoformat(player.joined) if player.joined else None
    details = player.born or "", player.position or "", str(player.match_value or "")
    club.edits.save_player(player.id, player.name, *details, (joined, left))


def _have_left(lapsed: Sequence[Lapsed], club: Club) -> None:
    for lapse in lapsed:
        _set_last_day(lapse.player, lapse.last_seen, club)


def _about_coming_back(workspace: Workspace, player: Player) -> Part:
    back = partial(workspace.change, partial(_set_last_day, player, None))
    return _asked(back_question(player), {"Is back": back})


def _about_leaving(workspace: Workspace, lapse: Lapsed) -> Part:
    def is_still_here() -> None:
        day = min(workspace.briefing.day, workspace.club.today())
        status = replace(lapse.availability, first_day=day, last_day=None)
        workspace.change(lambda club: club.edits.set_status(status))

    return _asked(
        f"Has {lapse.player.name} left? Last seen on {day_text(lapse.last_seen)}, so not scored.",
        {
            "Has left": partial(workspace.change, partial(_have_left, [lapse])),
            "Still here": is_still_here,
        },
    )


def _about_silence(workspace: Workspace, silent: SilentDay) -> Part:
    def answer(was: str) -> None:
        cells = [(player_id, silent.day) for player_id in silent.player_ids]
        workspace.change(lambda club: club.edits.resolve_gaps(cells, was))

    return _asked(
        silent.question,
        {
            "Day off": partial(answer, GapAnswer.REST),
            "Data is missing": partial(answer, GapAnswer.UNRECORDED),
        },
    )


def _about_date(page: QWidget, workspace: Workspace, misdated: Misdated) -> Part:
    def exclude(club: Club) -> None:
        for readings in misdated.sessions:
            club.edits.correct_session(readings, excluded=True)

    asked = (
        f"Exclude {count(len(misdated.sessions), 'session')} of {day_text(misdated.day)}? "
        "Then import the corrected file, or type the session on its right day."
    )
    return _asked(
        misdated.question,
        {"Exclude…": lambda: confirm(page, asked, "Exclude", partial(workspace.change, exclude))},
    )


def questions(page: QWidget, workspace: Workspace) -> list[Part]:
    briefing = workspace.briefing
    parts = [
        *(
            _about_date(page, workspace, misdated)
            for misdated in briefing.misdated[:_MOST_OF_A_KIND]
        ),
        *(_about_silence(workspace, silent) for silent in briefing.silent_days[:_MOST_OF_A_KIND]),
        *(
            _about_coming_back(workspace, player)
            for player in briefing.reappeared[:_MOST_OF_A_KIND]
        ),
        *(_about_leaving(workspace, lapse) for lapse in briefing.lapsed[:_MOST_OF_A_KIND]),
    ]
    if others := briefing.lapsed[_MOST_OF_A_KIND:]:
        names = [lapse.player.name for lapse in others]
        record = partial(workspace.change, partial(_have_left, others))
        asked = f"Record that these players have left? {some(names, 40)}."
        parts.append(
            _asked(
                f"Also not seen lately: {some(names)}.",
                {"They have left…": lambda: confirm(page, asked, "They have left", record)},
            )
        )
    return parts
