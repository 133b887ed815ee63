"""`club.briefings`: the whole club's briefing, in the steps by which the window shows it."""

from msgspec import Struct

from pitchload_engine.domain.briefing import HISTORY_DAYS, Briefing, Request
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.medical.prompts import prompts
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.plans import read_decisions, read_plan
from pitchload_engine.reports.briefing import make_facts
from pitchload_engine.reports.estimates import with_estimates
from pitchload_engine.reports.morning import signs
from pitchload_engine.risk.ensemble import Ensemble


class Briefings(Struct, frozen=True):
    data: ClubData

    def facts(self, ensemble: Ensemble, request: Request, days: int = HISTORY_DAYS) -> Briefing:
        """For the whole club, on the ensemble's day. The team only settles the planned session."""
        assessor, grid = ensemble.assessor, ensemble.assessor.grid
        to_settle = prompts(grid.records, grid.day(grid.shape[1] - 1))
        facts = make_facts(assessor, request, days, to_settle)
        facts = replace(facts, signs=signs.observe(assessor.features, facts, to_settle))
        return self.with_typed(facts, grid.records)

    def estimated(
        self, facts: Briefing, ensemble: Ensemble, request: Request, progress: Progress = silent
    ) -> Briefing:
        """The whole club's facts, with the estimates of the ensemble that they were made from."""
        return with_estimates(facts, ensemble, request, progress)

    def with_typed(self, briefing: Briefing, records: Records) -> Briefing:
        """The whole club's briefing, with what can be typed while its records stay the same."""
        with self.data.reading() as view:
            names = {player.id: player.name for player in view.roster.players.values()}
            return replace(
                briefing,
                decisions=tuple((names[made.player_id], made) for made in read_decisions(view)),
                plan=read_plan(view, records.teams, briefing.day),
                signs=signs.with_typed(briefing.signs, view, briefing.day),
            )
