"""Undo and redo, from the Edit menu, the history or the list of imports."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from pitchload_desktop.ui.parts import confirm
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.domain.log import Change, Step

if TYPE_CHECKING:
    from pitchload_engine.club import Club

Then = Callable[[Step], object]


def _take(
    workspace: Workspace, verb: str, step: Callable[["Club"], Step], then: Then | None
) -> None:
    def done(taken: Step) -> None:
        workspace.told.emit(f"{verb}: {taken.summary}.")
        if then:
            then(taken)

    workspace.change(step, done)


def confirm_undoing_import(
    parent: QWidget,
    workspace: Workspace,
    what: str,
    step: Callable[["Club"], Step],
    then: Then | None = None,
) -> None:
    from pitchload_engine.backups.safekeeping import UNDONE

    question = (
        f"Take back this import?\n\n{what}.\n\nEverything typed in the app stays, and so do rows "
        f"that a later import has too. It can be redone until Pitchload is closed.\n\n{UNDONE}"
    )
    confirm(parent, question, "Undo the import", lambda: _take(workspace, "Undid", step, then))


def undo(parent: QWidget, workspace: Workspace, change: Change, then: Then | None = None) -> None:
    def step(club: "Club") -> Step:
        return club.history.undo(change.id)

    if change.is_import:
        confirm_undoing_import(parent, workspace, change.summary, step, then)
    else:
        _take(workspace, "Undid", step, then)


def redo(parent: QWidget, workspace: Workspace, change: Change, then: Then | None = None) -> None:
    _take(workspace, "Redid", lambda club: club.history.redo(change.id), then)


def undo_latest(parent: QWidget, workspace: Workspace) -> None:
    """Asks first about a change from another day, which the user may not have in mind."""
    history = workspace.club.history

    def found(change: Change | None) -> None:
        if change is None:
            workspace.told.emit("There is nothing to undo.")
        elif change.is_import or (change.made_at and change.made_at.date() == date.today()):
            undo(parent, workspace, change)
        else:
            question = f"Undo this earlier change?\n\n{change.summary}."
            confirm(parent, question, "Undo", lambda: undo(parent, workspace, change))

    workspace.jobs.run("Loading", lambda progress: history.next_undo(), found)


def redo_latest(parent: QWidget, workspace: Workspace) -> None:
    history = workspace.club.history

    def found(change: Change | None) -> None:
        if change is None:
            workspace.told.emit("There is nothing to redo.")
        else:
            redo(parent, workspace, change)

    workspace.jobs.run("Loading", lambda progress: history.next_redo(), found)
