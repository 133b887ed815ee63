"""The morning board's answers about those who are injured or ill."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from pitchload_desktop.features.squad.status_dialog import StatusDialog
from pitchload_desktop.ui.workspace import Workspace
from pitchload_engine.club import Club
from pitchload_engine.domain.entries import Status
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.injuries import Illness
from pitchload_engine.domain.structs import replace
from pitchload_engine.medical.prompts import Topic, prompts

Answers = dict[str, Callable[[], object]]


def _open_illness(workspace: Workspace, player_id: int) -> Illness | None:
    """The one that makes them ill on the day in view."""
    listed = next((p for p in workspace.briefing.players if p.player.id == player_id), None)
    status = listed.availability if listed else None
    if status is None or status.status != Availability.ILL:
        return None
    own = (illness for illness in workspace.records.illnesses if illness.player_id == player_id)
    return next((illness for illness in own if illness.first_day == status.first_day), None)


def record_return(page: QWidget, workspace: Workspace, player_id: int) -> None:
    """From an injury, an illness or a typed status. The first screen need not load their forms."""
    from pitchload_desktop.features.injuries.dialog import ReturnDialog, open_case
    from pitchload_desktop.features.injuries.illnesses import IllnessDialog

    if injury := open_case(workspace, player_id):
        ReturnDialog(page, workspace, injury).open()
    elif illness := _open_illness(workspace, player_id):
        day = min(workspace.briefing.day, workspace.club.today())
        IllnessDialog(page, workspace, illness, day).open()
    else:
        dialog = StatusDialog(page, workspace, player_id)
        dialog.status.setCurrentIndex(dialog.status.findData(Availability.FULL.value))
        dialog.open()


def recovery_answers(page: QWidget, workspace: Workspace, player_id: int) -> Answers:
    """For a player who trained while marked ill."""
    (prompt,) = (
        prompt
        for prompt in prompts(workspace.records, workspace.briefing.day)
        if (prompt.player_id, prompt.topic) == (player_id, Topic.TRAINED_WHILE_ILL)
    )
    illness = _open_illness(workspace, player_id)

    def recover(club: Club) -> object:
        if illness:
            return club.edits.save_illness(replace(illness, return_date=prompt.day))
        return club.edits.set_status(Status(prompt.player_id, Availability.FULL, prompt.day))

    return {
        "Well since then": partial(workspace.change, recover),
        "Another day…": partial(record_return, page, workspace, prompt.player_id),
    }
