"""`club.edits`: each method checks what was typed, and logs it as one change."""

from collections.abc import Callable
from datetime import date
from typing import Concatenate, ParamSpec

from msgspec import Struct

from pitchload_engine.domain.briefing import Estimate
from pitchload_engine.domain.log import Draft, Saved
from pitchload_engine.edits import (
    board,
    cases,
    illnesses,
    injuries,
    periods,
    plans,
    players,
    rehab,
    results,
    sessions,
    settings,
    statuses,
    targets,
    teams,
)
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.view import View

Given = ParamSpec("Given")


def _edit(
    make: Callable[Concatenate[View, Given], list[Draft]],
) -> Callable[Concatenate["Edits", Given], Saved]:
    def method(self: "Edits", /, *arguments: Given.args, **named: Given.kwargs) -> Saved:
        return self.data.write(lambda view: make(view, *arguments, **named))

    return method


class Edits(Struct, frozen=True):
    data: ClubData

    save_player = _edit(players.save)
    merge_players = _edit(players.merge)
    split_player = _edit(players.split)
    assign = _edit(teams.assign)

    save_injury = _edit(injuries.save)
    delete_injury = _edit(injuries.delete)
    set_status = _edit(statuses.save)
    save_illness = _edit(illnesses.save)
    delete_illness = _edit(illnesses.delete)

    write_note = _edit(cases.write_note)
    attach = _edit(cases.attach)
    detach = _edit(cases.detach)
    expect_return = _edit(cases.expect_return)
    set_symptom_free = _edit(cases.set_symptom_free)
    sign_off = _edit(cases.sign_off)
    set_programme = _edit(rehab.set_programme)
    move_stage = _edit(rehab.move_stage)
    judge = _edit(rehab.judge)

    type_session = _edit(sessions.add)
    correct_session = _edit(sessions.correct)
    resolve_gaps = _edit(sessions.resolve_gaps)
    type_day = _edit(sessions.type_day)
    leave_out = _edit(periods.leave_out)

    type_results = _edit(results.type_results)
    define_test = _edit(results.define)
    delete_test = _edit(results.delete_definition)

    dismiss = _edit(board.dismiss)
    bring_back = _edit(board.bring_back)

    save_targets = _edit(targets.save)
    plan_day = _edit(plans.plan_day)
    plan_cells = _edit(plans.plan_cells)
    plan_minutes = _edit(plans.plan_minutes)
    log_decision = _edit(plans.log_decision)
    accept_swaps = _edit(plans.accept_swaps)
    save_fixture = _edit(plans.save_fixture)
    delete_fixture = _edit(plans.delete_fixture)
    save_duty = _edit(plans.save_duty)
    delete_duty = _edit(plans.delete_duty)

    def accept_limit(
        self, player_id: int, day: date, session_type: str, estimate: Estimate
    ) -> Saved:
        about = self.data.author, player_id, day, session_type, estimate
        return self.data.write(lambda view: plans.accept_limit(view, *about))

    def set(self, texts: dict[str, str]) -> Saved:
        # Checked first, so that a refused setting does not make a club.
        checked = settings.checked(texts)
        return self.data.write(lambda view: settings.changed(view, checked))
