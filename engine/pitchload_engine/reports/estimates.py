"""Adding the estimates to a briefing of facts."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from pitchload_engine.domain.advice import Rung
from pitchload_engine.domain.briefing import Briefing, Estimate, PlayerBriefing, Request, Week
from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.structs import replace
from pitchload_engine.reports import loose_ends
from pitchload_engine.risk import reasons
from pitchload_engine.risk.advice import Advisor, Asked
from pitchload_engine.risk.ensemble import Ensemble
from pitchload_engine.risk.outlooks import outlooks
from pitchload_engine.workload.rolling import ACUTE_DAYS


def _fresh_week(facts: Briefing, player: PlayerBriefing) -> Week | None:
    """That of the load on show, unless the data are too old for it to speak of this week."""
    if facts.data_through is None or (facts.day - facts.data_through).days > ACUTE_DAYS:
        return None
    return next((week for week in player.weeks if week.metric == facts.metric), None)


def _estimated(facts: Briefing, advisor: Advisor) -> list[PlayerBriefing]:
    asked = [
        Asked(
            index,
            facts.minutes or float(advisor.usual_minutes[index]),
            facts.minutes or float(advisor.squad_minutes[index]),
            player.availability.minutes_cap,
        )
        for index, player in enumerate(facts.players)
        if player.awaits_estimate
    ]
    places, players = [session.place for session in asked], list(facts.players)
    curves = advisor.curves(places, [max(120, session.minutes) for session in asked])
    for index, estimate, curve in zip(places, advisor.estimates(asked), curves, strict=True):
        review = _review(facts, advisor, index, estimate)
        players[index] = replace(
            players[index], estimate=estimate, curve=curve, review=review, awaits_estimate=False
        )
    return players


def _review(facts: Briefing, advisor: Advisor, index: int, estimate: Estimate) -> tuple[str, ...]:
    player = facts.players[index]
    review = advisor.explainer(index).review(
        None if player.absence else estimate, _fresh_week(facts, player)
    )
    is_suggested = estimate.rung not in (None, Rung.STAFF)
    if is_suggested and player.is_allowed and not player.absence:
        said = {reason.text for reason in estimate.reasons}
        others = (text for text in review if text not in said and not text.startswith("Back from"))
        return estimate.limit_reason, *others
    return review


def with_estimates(
    facts: Briefing, ensemble: Ensemble, request: Request, progress: Progress
) -> Briefing:
    """`facts` must have been made from this ensemble's assessor."""
    assessor, grid, features = ensemble.assessor, ensemble.assessor.grid, ensemble.assessor.features
    column, days = grid.shape[1] - 1, facts.days
    rows = np.array([grid.rows[listed.player.id] for listed in facts.players], dtype=np.int64)

    # Every day of the history is assessed for the same planned session, so days compare.
    cells = (
        np.repeat(rows, days),
        np.tile(np.arange(column - days + 1, column + 1), len(rows)),
        np.full(len(rows) * days, facts.session_type == SessionType.MATCH),
    )
    features.terms  # noqa: B018  Made once, before two threads want them.
    with ThreadPoolExecutor(1) as beside:  # The nets let go of the GIL.
        second = beside.submit(outlooks, ensemble.nets, ensemble.windows, rows, column)
        forecast, opinions = ensemble.forecast(*cells, progress), second.result()
    minutes = features.usual_minutes(*cells), features.squad_minutes(*cells[1:])
    risks = forecast.figures(
        *(np.full(len(usual), facts.minutes) if facts.minutes else usual for usual in minutes)
    )
    risks[:, grid.out[cells[:2]] | (~grid.has_joined[cells[:2]] & (cells[1] < column))] = np.nan
    lapsed = loose_ends.lapsed(grid, column)
    for row, lapse in lapsed.items():
        risks[:, (cells[0] == row) & (cells[1] > lapse.last_seen)] = np.nan
    risks.flags.writeable = False
    today = np.flatnonzero(cells[1] == column)
    advisor = Advisor(
        assessor,
        rows,
        cells[1][today],
        cells[2][today],
        forecast.take(today),
        request.match_value,
        request.certainty,
        facts.minutes,
    )
    players = _estimated(facts, advisor)
    for index, (row, player) in enumerate(zip(rows.tolist(), players, strict=True)):
        probability, low, high, usual = risks[:, index * days : (index + 1) * days]
        history = replace(player.history, probability=probability, low=low, high=high, usual=usual)
        outlook = opinions[index] if ensemble.nets and row not in lapsed else None
        players[index] = replace(player, history=history, outlook=outlook)
    return replace(
        facts,
        players=tuple(players),
        basis=reasons.basis(assessor, column),
        notices=(*facts.notices, *ensemble.switched_off.values()),
        is_updating=False,
    )
