"""`club.plan`: the coming week as it is planned, and the decisions that were logged."""

from datetime import date, timedelta

from msgspec import Struct

from pitchload_engine.domain.briefing import Briefing, Decision, Request
from pitchload_engine.domain.planning import RUN_DAYS, Plan
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.domain.structs import replace
from pitchload_engine.records.data import ClubData
from pitchload_engine.records.plans import read_decisions, read_plan
from pitchload_engine.reports.fortnight import make_planner
from pitchload_engine.reports.hindsight import known_on, without_later_plans
from pitchload_engine.reports.lookahead import look_ahead
from pitchload_engine.reports.planner import Planner
from pitchload_engine.risk.ensembles import Ensembles
from pitchload_engine.risk.facade import Risk


class Plans(Struct, frozen=True):
    data: ClubData
    risk: Risk

    def planner(self, request: Request | None = None, progress: Progress = silent) -> Planner:
        """For the fortnight from the request's day, from the records up to that day."""
        request, records = request or Request(), self.data.records()
        first = request.day or records.default_day
        last = first + timedelta(days=RUN_DAYS - 1)
        if (known := known_on(records, first)) is records:
            ensemble = self.risk.ensemble(last)
        else:
            ensemble = Ensembles(self.risk.ensemble(first).fits).on(known, last)
        with self.data.reading() as view:
            plan = read_plan(view, records.teams, first, request.team)
        return make_planner(ensemble, request, plan, progress)

    def typed(self, first: date, choice: str | None = None) -> Plan:
        """With the days of the team that `choice` follows."""
        teams = self.data.records().teams
        with self.data.reading() as view:
            return read_plan(view, teams, first, choice)

    def with_lookahead(self, briefing: Briefing, progress: Progress = silent) -> Briefing:
        """For the decision report."""
        planner = self.planner(replace(briefing.request, day=briefing.day), progress)
        briefing = replace(briefing, plan=self.typed(briefing.day, briefing.team))
        if briefing.day < self.data.records().default_day:
            with self.data.reading() as view:
                briefing = without_later_plans(briefing, view)
        return replace(briefing, lookahead=look_ahead(briefing, planner))

    def decisions(self) -> list[Decision]:
        """Newest first."""
        with self.data.reading() as view:
            return read_decisions(view)
